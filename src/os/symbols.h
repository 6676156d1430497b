// What a program or a library tells of its functions and its size.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "model/figure.h"

namespace benchgate::os {

struct CodePlace {
  /// As the linker spells it, or else with its scopes. Empty without a symbol.
  std::string symbol;
  /// Empty without debug information.
  Location location;
};

class SymbolFile {
 public:
  /// A file that can't be read has no symbols.
  explicit SymbolFile(const std::string& path);
  SymbolFile(const SymbolFile&) = delete;
  ~SymbolFile();

  /// The functions that were inlined at the address, the innermost first, and last the one that
  /// holds them.
  std::vector<CodePlace> places_at(std::uint64_t address);
  /// The address of a function, or 0. The members of an archive are given addresses as if they were
  /// linked.
  [[nodiscard]] std::uint64_t address_of(const std::string& symbol) const;
  /// It has at most the symbols that it exports.
  [[nodiscard]] bool is_stripped() const;

 private:
  struct Tables;
  std::unique_ptr<Tables> tables_;
};

/// What a program or a library takes when it is loaded.
struct LoadedSize {
  struct Symbol {
    std::string name;
    bool is_code = false;
    double bytes = 0;
    /// 0 in an archive.
    std::uint64_t address = 0;
    /// False for zeroed data.
    bool is_stored = true;
  };

  double code_bytes = 0;
  double data_bytes = 0;
  /// The part of those two that the file stores.
  double file_bytes = 0;
  std::vector<Symbol> symbols;
};

/// Of an executable, a library or an archive, for any processor. Anything else is an Error.
LoadedSize loaded_size_of(const std::string& path);

}  // namespace benchgate::os
