#include "measure/sampler.h"

namespace benchgate::measure {

PairSampler alternating(const Sampler& reference, const Sampler& candidate, Executor& executor) {
  const auto sample = [reference, candidate, &executor] {
    judge::Observation pair = {.method = std::string(to_string(Pairing::alternate))};
    const bool candidate_first = executor.toss_coin();
    if (candidate_first) pair.candidate = candidate.sample();
    pair.reference = on_reference(reference.sample);
    if (!candidate_first) pair.candidate = candidate.sample();
    return pair;
  };
  return {sample, candidate.usual_trials};
}

PairSampler with_matched_draws(PairSampler pairs, const SourcePair& sides) {
  if (pairs.steady || !sides.candidate.sampling.match_draws) return pairs;
  pairs.sample = [sample = std::move(pairs.sample), &executor = sides.executor] {
    struct Ending {
      Executor& executor;
      ~Ending() { executor.matched_draw.reset(); }
    } const with_this_pair = {executor};
    executor.matched_draw = os::Draw{os::random_seed()};
    return sample();
  };
  return pairs;
}

}  // namespace benchgate::measure
