#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "model/error.h"
#include "os/descriptor.h"

namespace benchgate::os {

Descriptor::~Descriptor() {
  const int earlier_error = errno;
  if (number_ >= 0) ::close(number_);
  errno = earlier_error;
}

bool Descriptor::write_all(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(number_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

void fail_with_errno(std::string_view action, std::string_view subject) {
  fail("cannot {} {}: {}", action, subject, std::strerror(errno));
}

}  // namespace benchgate::os
