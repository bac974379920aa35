#include <gtest/gtest.h>

#include <cstdlib>
#include <ostream>

#include <sgdcheck/cli/program/settings.hpp>
#include <sgdcheck/cli/reports/explanation.hpp>

namespace sgdcheck {

// cmake/claim_tests.cmake reads each test's name and labels from this.
void PrintTo(const Claim& claim, std::ostream* out) {
  *out << claim.id << ' ' << to_string(claim.evidence);
}

namespace {

using ClaimTest = testing::TestWithParam<Claim>;

TEST_P(ClaimTest, HasItsExpectedVerdict) {
  cli::Report report{.replay = cli::replay_by_audit(SGDCHECK_PROGRAM)};
  if (const char* seed = std::getenv("SGDCHECK_SEED")) {
    report.settings.seed = cli::parse_seed("SGDCHECK_SEED", seed);
  }
  const Result result = verify(GetParam(), report.settings);
  if (!result.as_expected()) {
    FAIL() << cli::explain(result, report);
  }
}

INSTANTIATE_TEST_SUITE_P(Registry, ClaimTest, testing::ValuesIn(registry()));

}  // namespace
}  // namespace sgdcheck
