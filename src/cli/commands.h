// Each function adds one subcommand, whose callback leaves the exit status in `status`.
#pragma once

namespace CLI {
class App;
}

namespace benchgate::cli {

// Measuring and judging

// Other tools' output

// Traces

// Stored runs

}  // namespace benchgate::cli
