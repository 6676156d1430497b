// Two versions of one Google Benchmark or Catch2 case. Google Benchmark also reports a case's CPU
// time, so its cases can share a core.
#pragma once

#include "measure/program_pair.h"
#include "measure/reporting_program.h"

namespace benchgate::measure {

class CasePair : public ProgramPair {
 public:
  explicit CasePair(const Sides& sides);

  BothSides<os::Outcome> runs_alone(bool watch_activity) override;
  BothSides<os::Outcome> runs_together(Pairing pairing) override;
  std::optional<judge::Observation> as_pair(const BothSides<os::Outcome>& runs,
                                            Pairing pairing) override;
  judge::Observation observe(Pairing pairing, bool both_orders) override;
  [[nodiscard]] std::optional<PairingChoice> objection_to(Pairing pairing) const override;

 private:
  os::Outcome take(Version side, ReportingProgram::Run& run, os::Outcome outcome,
                   ReportingProgram::Clock clock);

  Sides sides_;
  BothSides<ReportingProgram> programs_;
  /// Those of the latest runs.
  BothSides<Reading> readings_;
};

}  // namespace benchgate::measure
