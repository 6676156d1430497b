#include <fcntl.h>
#include <gelf.h>

#include "model/error.h"
#include "model/text.h"
#include "os/descriptor.h"
#include "os/symbols.h"

namespace benchgate::os {
namespace {

using ElfFile = std::unique_ptr<Elf, decltype(&elf_end)>;

/// A section with no bytes in the file, other than ELF's own for zeroed data, only reserves space:
/// for a heap, a stack or padding. Such space often shrinks as data grows, which would hide that.
bool only_reserves(Elf* file, const GElf_Shdr& section) {
  if (section.sh_type != SHT_NOBITS) return false;
  std::size_t names = 0;
  elf_getshdrstrndx(file, &names);
  const char* const name = elf_strptr(file, names, section.sh_name);
  return name == nullptr || std::string_view(name).find("bss") == std::string_view::npos;
}

void add_symbols(Elf* file, Elf_Scn* table, const GElf_Shdr& header, LoadedSize& size) {
  GElf_Ehdr of_file{};
  gelf_getehdr(file, &of_file);
  Elf_Data* const data = elf_getdata(table, nullptr);
  GElf_Sym symbol{};
  for (int i = 0; gelf_getsym(data, i, &symbol) != nullptr; ++i) {
    const char* const name = elf_strptr(file, header.sh_link, symbol.st_name);
    if (name == nullptr || symbol.st_size == 0 || symbol.st_shndx == SHN_UNDEF) continue;
    GElf_Shdr section{};
    gelf_getshdr(elf_getscn(file, symbol.st_shndx), &section);
    if (only_reserves(file, section)) continue;
    size.symbols.push_back(
        {name, GELF_ST_TYPE(symbol.st_info) == STT_FUNC, static_cast<double>(symbol.st_size),
         of_file.e_type == ET_REL ? 0 : symbol.st_value, section.sh_type != SHT_NOBITS});
  }
}

void add_sections(Elf* file, LoadedSize& size) {
  Elf_Scn* symbols = nullptr;
  GElf_Shdr of_symbols{};
  GElf_Shdr header{};
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(file, section)) != nullptr;) {
    if (gelf_getshdr(section, &header) == nullptr) continue;
    const auto type = header.sh_type;
    if (type == SHT_SYMTAB || (type == SHT_DYNSYM && symbols == nullptr)) {
      symbols = section;
      of_symbols = header;
    }
    // These hold the build's id and its search paths, which differ between any two builds.
    if ((header.sh_flags & SHF_ALLOC) == 0 || type == SHT_NOTE || type == SHT_STRTAB) continue;
    if (only_reserves(file, header)) continue;
    if (type != SHT_NOBITS) size.file_bytes += static_cast<double>(header.sh_size);
    const bool is_code = (header.sh_flags & SHF_EXECINSTR) != 0;
    (is_code ? size.code_bytes : size.data_bytes) += static_cast<double>(header.sh_size);
  }
  if (symbols != nullptr) add_symbols(file, symbols, of_symbols, size);
}

}  // namespace

LoadedSize loaded_size_of(const std::string& path) {
  const Descriptor input(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!input) fail_with_errno("read", path);
  elf_version(EV_CURRENT);
  const ElfFile file(elf_begin(input.get(), ELF_C_READ_MMAP, nullptr), elf_end);
  LoadedSize size;
  if (elf_kind(file.get()) == ELF_K_ELF) add_sections(file.get(), size);
  for (Elf_Cmd next = ELF_C_READ_MMAP; elf_kind(file.get()) == ELF_K_AR && next != ELF_C_NULL;) {
    const ElfFile member(elf_begin(input.get(), next, file.get()), elf_end);
    if (elf_kind(member.get()) == ELF_K_ELF) add_sections(member.get(), size);
    next = elf_next(member.get());
  }
  if (size.code_bytes + size.data_bytes == 0) {
    fail(
        "{} holds no machine code: MEASURE size needs an ELF program or library, and not a "
        "script, a thin archive or objects for link-time optimisation",
        path);
  }
  return size;
}

}  // namespace benchgate::os
