#include <gtest/gtest.h>

#include <ostream>

#include <sgdcheck/testing/gtest.hpp>

namespace sgdcheck {

// cmake/claim_tests.cmake reads each test's name and labels from this.
void PrintTo(const Claim& claim, std::ostream* out) {
  *out << claim.id << ' ' << to_string(claim.evidence) << ' ' << to_string(claim.expected);
}

namespace {

using ClaimTest = testing::TestWithParam<Claim>;

TEST_P(ClaimTest, HasItsExpectedVerdict) {
  EXPECT_TRUE(gtest::has_expected_verdict(GetParam(), cli::replay_by_audit(SGDCHECK_PROGRAM)));
}

INSTANTIATE_TEST_SUITE_P(Registry, ClaimTest, testing::ValuesIn(registry()));

}  // namespace
}  // namespace sgdcheck
