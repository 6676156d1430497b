#include <elf.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <vector>

#include "model/names.h"
#include "os/linked_file.h"

namespace benchgate::os {
namespace {

bool read_at(std::ifstream& file, std::uint64_t offset, void* into, std::size_t size) {
  file.seekg(static_cast<std::streamoff>(offset));
  return file.read(static_cast<char*>(into), static_cast<std::streamsize>(size)).good();
}

/// A hash of each piece of the sections that are loaded.
template <typename Header, typename Section>
std::vector<std::uint64_t> section_hashes(std::ifstream& file) {
  constexpr std::uint64_t piece_bytes = 1 << 20;
  std::vector<std::uint64_t> hashes;
  Header header{};
  if (!read_at(file, 0, &header, sizeof header)) return hashes;
  for (unsigned index = 0; index < header.e_shnum; ++index) {
    Section section{};
    if (!read_at(file, header.e_shoff + index * sizeof section, &section, sizeof section)) break;
    // A note holds the build's id, and the dynamic section the kind of its search path.
    const auto type = section.sh_type;
    if ((section.sh_flags & SHF_ALLOC) == 0 || type == SHT_NOBITS || type == SHT_NOTE ||
        type == SHT_DYNAMIC) {
      continue;
    }
    for (std::uint64_t done = 0; done < section.sh_size; done += piece_bytes) {
      std::string piece(std::min<std::uint64_t>(piece_bytes, section.sh_size - done), '\0');
      if (!read_at(file, section.sh_offset + done, piece.data(), piece.size())) break;
      hashes.push_back(stable_hash(piece));
    }
  }
  return hashes;
}

std::vector<std::uint64_t> section_hashes_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return file.seekg(EI_CLASS).get() == ELFCLASS32 ? section_hashes<Elf32_Ehdr, Elf32_Shdr>(file)
                                                  : section_hashes<Elf64_Ehdr, Elf64_Shdr>(file);
}

template <typename Header, typename Segment>
std::string segment_bytes(std::ifstream& file) {
  const auto size = static_cast<std::uint64_t>(file.seekg(0, std::ios::end).tellg());
  Header header{};
  if (!read_at(file, 0, &header, sizeof header) || std::memcmp(&header, ELFMAG, SELFMAG) != 0)
    return "";
  std::vector<Segment> segments(header.e_phnum);
  if (!read_at(file, header.e_phoff, segments.data(), segments.size() * sizeof(Segment))) return "";
  std::uint64_t end = 0;
  for (const Segment& segment : segments) {
    if (segment.p_offset > size || segment.p_filesz > size - segment.p_offset) return "";
    end = std::max<std::uint64_t>(end, segment.p_offset + segment.p_filesz);
  }
  std::string bytes(end, '\0');
  if (end < sizeof header || !read_at(file, 0, bytes.data(), end)) return "";
  // The table of sections lies after the debug information, and a note holds a hash of that.
  header.e_shoff = header.e_shnum = header.e_shstrndx = 0;
  std::memcpy(bytes.data(), &header, sizeof header);
  for (const Segment& segment : segments) {
    if (segment.p_type == PT_NOTE) std::memset(&bytes[segment.p_offset], 0, segment.p_filesz);
  }
  return bytes;
}

}  // namespace

std::string loaded_bytes(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return file.seekg(EI_CLASS).get() == ELFCLASS32 ? segment_bytes<Elf32_Ehdr, Elf32_Phdr>(file)
                                                  : segment_bytes<Elf64_Ehdr, Elf64_Phdr>(file);
}

bool load_alike(const std::string& first, const std::string& second) {
  const std::vector<std::uint64_t> hashes = section_hashes_of(first);
  return !hashes.empty() && hashes == section_hashes_of(second);
}

}  // namespace benchgate::os
