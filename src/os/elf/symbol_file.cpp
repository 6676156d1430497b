#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "os/elf/unwinder.h"
#include "os/file.h"
#include "os/symbols.h"

namespace benchgate::os {

/// Names such as "Parser::next::{lambda#2}::operator()". GCC's debug information gives a lambda,
/// or anything else that is local to its file, only the last part.
class ScopedNames {
 public:
  std::string of(Dwarf_Die entry);

 private:
  struct Member {
    Dwarf_Die scope;
    /// Counts the unnamed classes of a scope from 1. It is 0 for anything else.
    int lambda = 0;
  };

  void add_members(Dwarf_Die block, const Dwarf_Die& scope, int& lambdas);

  std::set<const Dwarf_CU*> units_read_;
  /// By where each entry lies in memory.
  std::map<const void*, Member> members_;
};

/// Damaged debug information may lead in a circle.
constexpr int most_links = 32;

/// Follows an inlined copy or an out-of-line definition back to its declaration, which is the entry
/// inside the enclosing scope.
static Dwarf_Die declaration_of(Dwarf_Die entry) {
  for (int links = 0; links < most_links; ++links) {
    Dwarf_Attribute link;
    if (dwarf_attr(&entry, DW_AT_abstract_origin, &link) == nullptr &&
        dwarf_attr(&entry, DW_AT_specification, &link) == nullptr) {
      break;
    }
    if (dwarf_formref_die(&link, &entry) == nullptr) break;
  }
  return entry;
}

void ScopedNames::add_members(Dwarf_Die block, const Dwarf_Die& scope, int& lambdas) {
  Dwarf_Die entry;
  for (int end = dwarf_child(&block, &entry); end == 0; end = dwarf_siblingof(&entry, &entry)) {
    const int tag = dwarf_tag(&entry);
    if (tag == DW_TAG_lexical_block) add_members(entry, scope, lambdas);
    const bool is_class = tag == DW_TAG_structure_type || tag == DW_TAG_class_type;
    if (!is_class && tag != DW_TAG_subprogram && tag != DW_TAG_namespace) continue;
    members_[entry.addr] = {scope, is_class && dwarf_diename(&entry) == nullptr ? ++lambdas : 0};
    int inner_lambdas = 0;
    add_members(entry, entry, inner_lambdas);
  }
}

std::string ScopedNames::of(Dwarf_Die entry) {
  std::string name;
  for (int links = 0; links < most_links; ++links) {
    entry = declaration_of(entry);
    if (Dwarf_Die unit; units_read_.insert(entry.cu).second &&
                        dwarf_diecu(&entry, &unit, nullptr, nullptr) != nullptr) {
      int lambdas = 0;
      add_members(unit, unit, lambdas);
    }
    const auto member = members_.find(entry.addr);
    if (member == members_.end()) break;
    const char* const own = dwarf_diename(&entry);
    std::string part = own == nullptr ? "" : own;
    if (member->second.lambda > 0) part = fmt::format("{{lambda#{}}}", member->second.lambda);
    if (!part.empty()) name.insert(0, name.empty() ? part : part + "::");
    entry = member->second.scope;
  }
  return name;
}

/// Entries by the addresses that they cover.
class RangeIndex {
 public:
  void add(Dwarf_Die* entry) {
    Dwarf_Addr base = 0;
    Dwarf_Addr start = 0;
    Dwarf_Addr end = 0;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(entry, at, &base, &start, &end)) > 0;) {
      // The linker leaves a function that it dropped at 0.
      if (start != 0) by_end_[end] = {start, *entry};
    }
  }

  Dwarf_Die* find(Dwarf_Addr address) {
    const auto found = by_end_.upper_bound(address);
    return found != by_end_.end() && found->second.first <= address ? &found->second.second
                                                                    : nullptr;
  }

 private:
  std::map<Dwarf_Addr, std::pair<Dwarf_Addr, Dwarf_Die>> by_end_;
};

namespace {

std::string text_of(Dwarf_Die* entry, unsigned name) {
  Dwarf_Attribute attribute;
  const char* const text = dwarf_formstring(dwarf_attr_integrate(entry, name, &attribute));
  return text == nullptr ? "" : text;
}

Dwarf_Word number_of(Dwarf_Die* entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr(entry, name, &attribute), &number);
  return number;
}

Location location_in(Dwarf_Die* unit, const char* file, int line) {
  if (file == nullptr) return {};
  return {real_path(resolve(text_of(unit, DW_AT_comp_dir), file)), line};
}

Location call_site_of(Dwarf_Die* unit, Dwarf_Die* inlined) {
  Dwarf_Files* files = nullptr;
  if (dwarf_getsrcfiles(unit, &files, nullptr) != 0) return {};
  return location_in(unit,
                     dwarf_filesrc(files, number_of(inlined, DW_AT_call_file), nullptr, nullptr),
                     static_cast<int>(number_of(inlined, DW_AT_call_line)));
}

/// The code of a lambda or of a local class stands within that of its function.
void add_functions_in(Dwarf_Die* scope, RangeIndex& functions) {
  Dwarf_Die entry;
  for (int end = dwarf_child(scope, &entry); end == 0; end = dwarf_siblingof(&entry, &entry)) {
    if (dwarf_tag(&entry) == DW_TAG_subprogram) functions.add(&entry);
    if (dwarf_tag(&entry) != DW_TAG_inlined_subroutine) add_functions_in(&entry, functions);
  }
}

/// Adds the calls that are inlined at the address, the outermost first.
void add_inlined_at(Dwarf_Addr address, Dwarf_Die* scope, std::vector<Dwarf_Die>& inlined) {
  Dwarf_Die entry;
  for (int end = dwarf_child(scope, &entry); end == 0; end = dwarf_siblingof(&entry, &entry)) {
    if (dwarf_haspc(&entry, address) != 1) continue;
    if (dwarf_tag(&entry) == DW_TAG_inlined_subroutine) inlined.push_back(entry);
    return add_inlined_at(address, &entry, inlined);
  }
}

bool has_symbol_table(Dwfl_Module* module) {
  Dwarf_Addr bias = 0;
  Elf* const file = dwfl_module_getelf(module, &bias);
  GElf_Shdr header{};
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(file, section)) != nullptr;) {
    if (gelf_getshdr(section, &header) != nullptr && header.sh_type == SHT_SYMTAB) return true;
  }
  return false;
}

}  // namespace

struct SymbolFile::Tables {
  DwflSession session{nullptr, dwfl_end};
  bool is_stripped = false;
  /// Each function's start and name, by its end.
  std::map<GElf_Addr, std::pair<GElf_Addr, const char*>> symbols;
  std::map<std::string_view, GElf_Addr> addresses;
  /// The ends of the functions that have several names.
  std::set<GElf_Addr> aliased;
  /// Clang writes no index of the units' addresses, so libdw's own search would find none.
  RangeIndex units;
  std::map<const Dwarf_CU*, RangeIndex> functions_of_unit;
  ScopedNames names;

  void add(Dwfl_Module* module) {
    for (int i = 0; i < dwfl_module_getsymtab(module); ++i) {
      GElf_Sym symbol{};
      GElf_Addr start = 0;
      const char* const name =
          dwfl_module_getsym_info(module, i, &symbol, &start, nullptr, nullptr, nullptr);
      if (name != nullptr && symbol.st_size > 0 && GELF_ST_TYPE(symbol.st_info) == STT_FUNC) {
        const GElf_Addr end = start + symbol.st_size;
        if (!symbols.insert_or_assign(end, std::pair(start, name)).second) aliased.insert(end);
        addresses[name] = start;
      }
    }
    Dwarf_Addr bias = 0;
    for (Dwarf_Die* unit = nullptr; (unit = dwfl_module_nextcu(module, unit, &bias)) != nullptr;) {
      units.add(unit);
    }
  }
};

SymbolFile::SymbolFile(const std::string& path) : tables_(std::make_unique<Tables>()) {
  static const Dwfl_Callbacks callbacks = {nullptr, find_no_other_debug_file,
                                           dwfl_offline_section_address};
  tables_->session.reset(dwfl_begin(&callbacks));
  Dwfl* const session = tables_->session.get();
  Dwfl_Module* const whole = dwfl_report_elf(session, path.c_str(), path.c_str(), -1, 0, true);
  // An archive is a module for each member.
  if (whole == nullptr) dwfl_report_offline(session, path.c_str(), path.c_str(), -1);
  dwfl_report_end(session, nullptr, nullptr);
  const auto add = [](Dwfl_Module* module, void**, const char*, Dwarf_Addr, void* tables) -> int {
    static_cast<Tables*>(tables)->add(module);
    return DWARF_CB_OK;
  };
  dwfl_getmodules(session, add, tables_.get(), 0);
  tables_->is_stripped = whole != nullptr && !has_symbol_table(whole);
}

std::uint64_t SymbolFile::address_of(const std::string& symbol) const {
  const auto found = tables_->addresses.find(symbol);
  return found == tables_->addresses.end() ? 0 : found->second;
}

bool SymbolFile::is_stripped() const { return tables_->is_stripped; }

SymbolFile::~SymbolFile() = default;

std::vector<CodePlace> SymbolFile::places_at(std::uint64_t address) {
  const auto symbol = tables_->symbols.upper_bound(address);
  const bool is_named = symbol != tables_->symbols.end() && symbol->second.first <= address;
  std::string holder = is_named ? symbol->second.second : "";
  Dwarf_Die* const unit = tables_->units.find(address);
  if (unit == nullptr) return {{holder}};

  const auto [functions, is_new] = tables_->functions_of_unit.try_emplace(unit->cu);
  if (is_new) add_functions_in(unit, functions->second);
  const auto name_of = [&](Dwarf_Die& entry) {
    const std::string linked = text_of(&entry, DW_AT_linkage_name);
    return linked.empty() ? tables_->names.of(entry) : linked;
  };
  std::vector<Dwarf_Die> inlined;
  if (Dwarf_Die* const function = functions->second.find(address)) {
    add_inlined_at(address, function, inlined);
    if (is_named && tables_->aliased.contains(symbol->first)) holder = name_of(*function);
  }
  Dwarf_Line* const line = dwarf_getsrc_die(unit, address);
  int number = 0;
  dwarf_lineno(line, &number);
  Location location = location_in(unit, dwarf_linesrc(line, nullptr, nullptr), number);
  std::vector<CodePlace> places;
  std::ranges::reverse(inlined);
  for (Dwarf_Die& call : inlined) {
    places.push_back({name_of(call), std::move(location)});
    location = call_site_of(unit, &call);
  }
  places.push_back({holder, std::move(location)});
  return places;
}

}  // namespace benchgate::os
