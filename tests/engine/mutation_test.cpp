#include <gmock/gmock.h>

#include <sgdcheck/engine/mutation/formula_mutants.hpp>

namespace sgdcheck {
namespace {

using testing::IsSupersetOf;

const RealFormula spread{
    "spread", {"mu", "L"}, [](const Vector& x) { return max(x[0], x[1]) - x[0] / 2; }};

std::vector<std::string> formulas_of(const std::vector<Mutant>& mutants) {
  std::vector<std::string> formulas(mutants.size());
  std::ranges::transform(mutants, formulas.begin(), &Mutant::detail);
  return formulas;
}

std::size_t survivors_of(const Check& check) {
  const Claim claim{.id = "test", .check = check};
  const std::vector<Mutant> mutants = formula_mutants(spread);
  const std::vector<Baseline> baselines = run_baselines({&claim}, {}, [] {});
  return std::ranges::count_if(try_mutants(mutants, baselines, {}, false, [] {}),
                               &Fate::is_unexcused_survivor);
}

TEST(Mutation, DerivesEveryKindOfFaultFromTheTrace) {
  EXPECT_THAT(formulas_of(formula_mutants(spread)),
              IsSupersetOf({"max(mu, L) - mu/(11/5)", "max(mu, L)", "min(mu, L) - mu/2",
                            "max(L, mu) - L/2", "-max(mu, L) - mu/2"}));
}

TEST(Mutation, ExcusesOnlyWhatTheSolverProvesEquivalent) {
  const RealFormula sum{"sum", {"mu", "L"}, [](const Vector& x) { return x[0] + x[1]; }};
  for (const Mutant& mutant : formula_mutants(sum)) {
    EXPECT_EQ(!mutant.excuse.empty(), mutant.detail == "L + mu") << mutant.name;
  }
}

TEST(Mutation, ASharpClaimKillsAllAndAWeakOneDoesNot) {
  EXPECT_EQ(survivors_of([](Case& draw, Context& use) {
              const Real mu = draw.positive("mu");
              const Real L = draw.positive("L");
              return 2 * use(spread)(mu, L) == L + abs(L - mu);
            }),
            0);
  EXPECT_GT(survivors_of(
                [](Case& draw, Context& use) { return use(spread)(draw.positive("mu"), 1) > 0; }),
            3);
}

TEST(Mutation, InconclusiveIsNoKill) {
  EXPECT_EQ(
      survivors_of([](Case& draw, Context& use) {
        const Real mu = draw.positive("mu");
        const Real L = draw.positive("L");
        draw.given(use(spread)(mu, L) == spread(mu, L) && use(spread)(L, mu) == spread(L, mu));
        draw.must_see("unequal", mu != L);
        return mu > 0;
      }),
      formula_mutants(spread).size());
}

}  // namespace
}  // namespace sgdcheck
