// The claims on Lemma 3.1 can fail.
#include <algorithm>

#include <gtest/gtest.h>

#include <sgdcheck/engine/evidence/verify.hpp>
#include <sgdcheck/optimizers/optimizer.hpp>

namespace sgdcheck {
namespace {

Verdict verdict_in(Context context, const std::string& part) {
  const auto claim = std::find_if(registry().begin(), registry().end(), [&](const Claim& other) {
    return other.id == "pl/lemma-3.1" + part;
  });
  return verify(registry().at(claim - registry().begin()), {.shrink = false}, context).verdict;
}

Context scaling(const std::string& name, const Real& factor) {
  return Context::replacing<RealFormula>(name, [=](RealFormula formula) {
    formula.evaluate = [=, original = formula.evaluate](const Vector& arguments) {
      return factor * original(arguments);
    };
    return formula;
  });
}

TEST(DescentLemma, EveryFormulaIsPinnedFromBothSides) {
  for (const std::string name :
       {"chart_noise_bound", "noise_gain", "excursion", "chart_error", "drift_error",
        "truncation_bias", "gradient_error", "noise_error", "descent_error", "descent_bound"}) {
    for (const Real& factor : {ratio(9, 10), ratio(11, 10)}) {
      EXPECT_EQ(verdict_in(scaling("pl." + name, factor), "/constant"), Verdict::refuted) << name;
    }
  }
}

TEST(DescentLemma, RandomStepsRefuteASmallerBound) {
  const std::vector<std::pair<std::string, std::string>> sharp{
      {"", "descent_bound"},     {"", "descent_error"},     {"/minkowski", "chart_noise_bound"},
      {"/22", "excursion"},      {"/24", "excursion"},      {"/25", "drift_error"},
      {"/26", "drift_error"},    {"/27", "gradient_error"}, {"/29", "chart_noise_bound"},
      {"/line", "descent_bound"}};
  for (const auto& [part, name] : sharp) {
    EXPECT_EQ(verdict_in(scaling("pl." + name, ratio(9, 10)), part), Verdict::refuted) << part;
  }
  EXPECT_EQ(verdict_in(scaling("pl.chart_error", ratio(1, 2)), "/23"), Verdict::refuted);
}

TEST(DescentLemma, AStepThatIsTooShortIsNoticed) {
  const Context timid =
      Context::replacing<Optimizer>(gradient_descent(1).name, [](Optimizer optimizer) {
        optimizer.schedule.eta *= ratio(9, 10);
        return optimizer;
      });
  for (const std::string part : {"", "/20", "/minkowski", "/parabola", "/line"}) {
    EXPECT_EQ(verdict_in(timid, part), Verdict::refuted) << part;
  }
}

}  // namespace
}  // namespace sgdcheck
