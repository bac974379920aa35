// Every correct optimizer passes every law, and its convention is named.
#include <gmock/gmock.h>

#include <sgdcheck/optimizers/rules.hpp>
#include <sgdcheck/properties/conformance/covariance.hpp>
#include <sgdcheck/theory/clt_covariances.hpp>

#include "toy.hpp"

namespace sgdcheck::conformance {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

template <class T>
void expect_pass(Toy<T>& optimizer, const std::string& convention) {
  Laws laws(optimizer);
  EXPECT_THAT(laws.convention(), HasSubstr(convention));
  for (const Claim& law : laws.claims()) {
    const Result result = laws.verify(law, {.seed = test_seed()});
    EXPECT_EQ(result.verdict, Verdict::supported) << law.id << ": " << result.note;
  }
  EXPECT_LE(optimizer.calls, 25'000);
  EXPECT_LE(optimizer.values, 130'000'000);
}

void expect_pass(Method method, Form form, const std::string& convention) {
  const bool swaps = test_seed() % 2 == 0;
  Toy<double> wide(method, form, swaps ? WeightDecay::decoupled : WeightDecay::coupled);
  expect_pass(wide, convention);
  Toy<float> narrow(method, form, swaps ? WeightDecay::coupled : WeightDecay::decoupled);
  expect_pass(narrow, convention);
}

TEST(Conventions, Sgd) { expect_pass(Method::sgd, Form::sgd, "plain SGD"); }
TEST(Conventions, Inside) { expect_pass(Method::momentum, Form::inside, "step inside: v"); }
TEST(Conventions, Outside) { expect_pass(Method::momentum, Form::outside, "step outside: b"); }
TEST(Conventions, NesterovInside) {
  expect_pass(Method::nesterov, Form::nesterov_inside, "Nesterov, step inside");
}
TEST(Conventions, NesterovOutside) {
  expect_pass(Method::nesterov, Form::nesterov_outside, "Nesterov, step outside");
}
TEST(Conventions, Divergent) {
  expect_pass(Method::divergent_momentum, Form::divergent, "divergent momentum");
}

TEST(Conventions, MomentumAsADifferenceOfPointsWithConstantStepsOnly) {
  Toy<float> optimizer(Method::momentum, Form::inside, WeightDecay::none);
  optimizer.declared.schedule = false;
  optimizer.update = [](Update<float>& u) {
    const float last = u.k == 1 ? u.x : u.v;
    u.v = u.x;
    u.x += u.beta * (u.x - last) - u.eta * u.g;
  };
  expect_pass(optimizer, "a constant step cannot tell");
}

TEST(Conventions, TheReferenceRulesPass) {
  Toy<double> plain(Method::sgd, Form::sgd, WeightDecay::none);
  plain.update = [](Update<double>& u) { rules::sgd(u.x, u.g, u.eta); };
  expect_pass(plain, "plain SGD");
  Toy<double> heavy(Method::momentum, Form::sgd, WeightDecay::none);
  heavy.update = [](Update<double>& u) { rules::momentum(u.x, u.v, u.g, u.eta, u.beta); };
  expect_pass(heavy, "step inside");
  Toy<double> divergent(Method::divergent_momentum, Form::sgd, WeightDecay::none);
  divergent.update = [](Update<double>& u) {
    rules::divergent_momentum(u.x, u.v, u.g, u.eta, u.beta);
  };
  expect_pass(divergent, "divergent momentum");
}

TEST(Laws, OnlyThoseOfTheDeclarationApply) {
  EXPECT_EQ(Laws::ids({.weight_decay = WeightDecay::coupled, .reload = true}).size(), 14);
  EXPECT_THAT(Laws::ids({.schedule = false}),
              testing::AllOf(testing::SizeIs(10), testing::Each(StartsWith("optimizer/"))));
}

TEST(Laws, AnAnswerOfTheWrongSizeVoidsTheRun) {
  Toy<double> optimizer(Method::sgd, Form::sgd, WeightDecay::none);
  optimizer.after_reload = [](auto& now) { now.x.pop_back(); };
  Laws laws(optimizer);
  EXPECT_THROW(judged(laws, "reload"), Unreachable);
}

TEST(Laws, TheCovarianceRecursionTendsToThePapersLimits) {
  constexpr std::size_t steps = 200'000;
  const Hyperparameters settings{.step_size = 0.5, .decay = 0.6, .momentum = 0.5};
  const auto expect_limit = [&](Form form, double limit) {
    const double eta = rules::step_size<double>(settings.step_size, settings.decay, steps);
    EXPECT_NEAR(mode_covariance({form, settings}, 1, 3, steps) / eta / limit, 1, 0.02)
        << to_string(form);
  };
  expect_limit(Form::sgd, theory::sgd_covariance(1.0, 1.0, 3.0));
  for (const Form form :
       {Form::inside, Form::outside, Form::nesterov_inside, Form::nesterov_outside}) {
    expect_limit(form, theory::momentum_covariance(1.0, 1.0, 3.0, 0.5));
  }
  expect_limit(Form::divergent, theory::divergent_covariance(1.0, 1.0, 3.0, 0.5));
}

}  // namespace
}  // namespace sgdcheck::conformance
