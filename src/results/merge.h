#pragma once

#include <string>
#include <vector>

#include "model/results.h"

namespace benchgate::results {

struct ShardResults {
  /// The shard's results.json, which problems name.
  std::string file;
  Results results;
};

/// Joins the shards of one run. A shard that is missing, stands twice, shares a figure with another
/// or was measured or judged in another way becomes a problem, so that the report shows it and the
/// run fails. So does a run with no figure.
Results merge_shards(std::vector<ShardResults> shards);

}  // namespace benchgate::results
