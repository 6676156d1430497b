#include <dlfcn.h>

#include "model/error.h"
#include "os/file.h"
#include "os/library.h"

namespace benchgate::os {

// A path with no slash would be looked for among the system's libraries.
Library::Library(const std::string& path) : path_(real_path(path)) {
  // Binding now keeps the dynamic linker out of the timed calls.
  void* const handle = ::dlopen(path_.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) fail("cannot load the library {}", ::dlerror());
  handle_.reset(handle, ::dlclose);
}

void* Library::symbol(const std::string& name) const {
  return ::dlsym(handle_.get(), name.c_str());
}

}  // namespace benchgate::os
