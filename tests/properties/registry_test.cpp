// Rules that every built-in claim keeps.
#include <algorithm>
#include <set>

#include <gtest/gtest.h>

#include <sgdcheck/engine/evidence/search.hpp>

namespace sgdcheck {
namespace {

TEST(Registry, IdsAreUniqueAndSayWhenARefutationIsExpected) {
  std::set<std::string> ids;
  for (const Claim& claim : registry()) {
    EXPECT_TRUE(ids.insert(claim.id).second) << claim.id;
    EXPECT_EQ(claim.id.find("as-printed") != std::string::npos,
              claim.expected == Expectation::refuted)
        << claim.id;
    EXPECT_FALSE(claim.statement.empty() || claim.source.place.empty()) << claim.id;
  }
  EXPECT_FALSE(ids.empty());
}

TEST(Registry, ProofsRestOnOtherTrueClaimsWithoutACycle) {
  std::set<std::string> founded;
  for (std::size_t before = 1; before != founded.size();) {
    before = founded.size();
    for (const Claim& claim : registry()) {
      if (std::all_of(claim.rests_on.begin(), claim.rests_on.end(), [&](const std::string& id) {
            return founded.contains(id) && id.find("as-printed") == std::string::npos;
          })) {
        founded.insert(claim.id);
      }
    }
  }
  for (const Claim& claim : registry()) {
    EXPECT_TRUE(founded.contains(claim.id))
        << claim.id << " rests on " << testing::PrintToString(claim.rests_on)
        << ": one of these is missing, is false as printed, or leads into a cycle";
  }
}

TEST(Registry, TheSharesOfTheFalseAlarmBudgetSumToAtMostOne) {
  EXPECT_LE(
      std::count_if(registry().begin(), registry().end(),
                    [](const Claim& claim) { return claim.evidence == Evidence::statistical; }),
      false_alarm_shares);
}

TEST(Registry, KnownCounterexamplesStillRefute) {
  const Settings settings;
  Context context;
  for (const Claim& claim : registry()) {
    for (const NamedValues& values : claim.known_cases) {
      EXPECT_EQ(run_known_case({claim, settings, context}, values).refutes(),
                claim.expected == Expectation::refuted)
          << claim.id;
    }
  }
}

TEST(Registry, TheSearchFindsEachCounterexampleWithoutTheKnownOne) {
  for (Claim claim : registry()) {
    if (claim.expected == Expectation::refuted && !claim.known_cases.empty()) {
      claim.known_cases.clear();
      EXPECT_EQ(verify(claim, {.shrink = false}).verdict, Verdict::refuted) << claim.id;
    }
  }
}

}  // namespace
}  // namespace sgdcheck
