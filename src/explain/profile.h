// What one side spent, by call stack.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/figure.h"

namespace benchgate::explain {

struct Frame {
  std::string function;
  Location location;
  /// It is the user's own code, and not a library's.
  bool is_own = false;
  /// It is the function in which a harness calls the code that it times.
  bool calls_timed_code = false;
  /// The name to charge when the stack has no frame of the user's own. It is set where the frame
  /// holds the user's code under another name or none.
  std::string stand_in;
};

/// The name for all code of a file that has no symbols.
std::string stripped_name(const std::string& file);
bool is_stripped_name(std::string_view name);

/// A sum of samples.
struct Cost {
  double amount = 0;
  double variance = 0;

  void add(const Cost& other, double factor = 1) {
    amount += other.amount * factor;
    variance += other.variance * factor * factor;
  }
};

/// Where time went, if not into the program's own instructions.
enum class Sink { waiting, page_faults, kernel };

struct Profile {
  struct Function {
    /// Includes the cost of the library code that the function calls.
    Cost cost;
    std::map<std::pair<std::string, int>, double> by_line;
  };

  std::map<std::string, Function> functions;
  std::map<Sink, Cost> sinks;
  /// The outermost function first.
  std::map<std::vector<std::string>, double> stacks;
  double total = 0;

  /// Charges the cost to the user's innermost frame. The stack has the innermost first.
  void add(const std::vector<Frame>& stack, const Cost& cost);
  void add(const Profile& other, double factor = 1);
};

}  // namespace benchgate::explain
