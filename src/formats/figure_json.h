// A figure as Benchgate itself writes it: in results.json, and so in what `replay --json` prints.
#pragma once

#include "formats/json.h"
#include "model/figure.h"

namespace benchgate::formats {

/// Unknown keys are passed over.
Figure read_figure(const JsonValue& object);

/// The object's "file" and "line".
Location read_location(const JsonValue& object);

}  // namespace benchgate::formats
