#include <gtest/gtest.h>

#include <ostream>

#include <sgdcheck/engine/evidence/verify.hpp>

namespace sgdcheck {

// cmake/claim_tests.cmake reads each test's name and labels from this.
void PrintTo(const Claim& claim, std::ostream* out) {
  *out << claim.id << ' ' << to_string(claim.evidence);
}

namespace {

using ClaimTest = testing::TestWithParam<Claim>;

TEST_P(ClaimTest, HasItsExpectedVerdict) {
  const Result result = verify(GetParam());
  EXPECT_TRUE(result.as_expected()) << to_string(result.verdict) << ": " << result.note;
}

INSTANTIATE_TEST_SUITE_P(Registry, ClaimTest, testing::ValuesIn(registry()));

}  // namespace
}  // namespace sgdcheck
