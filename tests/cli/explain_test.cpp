#include <gmock/gmock.h>

#include <sgdcheck/engine/claims/claim.hpp>

#include "cli/run_program.hpp"

namespace sgdcheck::cli {
namespace {

// `explain` runs a check on variables until it throws, which no other command does to most claims.
TEST(Explain, DescribesEveryClaim) {
  ASSERT_FALSE(registry().empty());
  for (const Claim& claim : registry()) {
    const Outcome outcome = run_program({"explain", claim.id});
    EXPECT_EQ(outcome.status, 0) << claim.id << ": " << outcome.err;
    EXPECT_THAT(outcome.out, testing::StartsWith(claim.id + '\n'));
  }
}

}  // namespace
}  // namespace sgdcheck::cli
