// Each function adds one subcommand, whose callback leaves the exit status in `status`.
#pragma once

namespace CLI {
class App;
}

namespace benchgate::cli {

// Measuring and judging

// Other tools' output
void add_import(CLI::App& app, int& status);

// Traces

// Stored runs

}  // namespace benchgate::cli
