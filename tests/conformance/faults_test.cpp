// Faults that libraries have shipped, and others of each kind, get the right diagnosis.
#include <gmock/gmock.h>

#include "toy.hpp"

namespace sgdcheck::conformance {
namespace {

using testing::HasSubstr;

template <class T>
class Faults : public testing::Test {
 protected:
  using Names = std::vector<std::string>;

  /// Correct again, until a fault is planted.
  Toy<T>& fresh(Method method = Method::momentum, Form form = Form::outside,
                WeightDecay weight_decay = WeightDecay::coupled) {
    return optimizer_.emplace(method, form, weight_decay);
  }
  Toy<T>& nesterov() { return fresh(Method::nesterov, Form::nesterov_outside); }
  Toy<T>& decoupled() { return fresh(Method::momentum, Form::inside, WeightDecay::decoupled); }
  Toy<T>& plain() { return fresh(Method::sgd, Form::sgd); }

  void expect(const std::string& diagnosis, const Names& failing, const Names& passing = {}) {
    Laws laws(*optimizer_);
    for (const std::string& name : failing) {
      const Result result = judged(laws, name, {.seed = test_seed()});
      EXPECT_EQ(result.verdict, Verdict::refuted) << name << " misses: " << diagnosis;
      EXPECT_THAT(result.note, HasSubstr(diagnosis)) << name;
    }
    for (const std::string& name : passing) {
      EXPECT_EQ(judged(laws, name, {.seed = test_seed()}).verdict, Verdict::supported)
          << name << " with: " << diagnosis;
    }
  }

 private:
  std::optional<Toy<T>> optimizer_;
};

using Precisions = testing::Types<double, float>;
TYPED_TEST_SUITE(Faults, Precisions, );

// PaddlePaddle/Paddle#12231.
TYPED_TEST(Faults, Nesterov) {
  this->nesterov().update = [](auto& u) {
    u.v = u.beta * u.v + u.g;
    u.x -= u.eta * (u.g - u.beta * u.v);
  };
  this->expect("look-ahead has the wrong sign", {"step", "gain", "stability", "rate"});
  this->fresh(Method::nesterov, Form::inside);
  this->expect("this is plain momentum", {"momentum", "stability"}, {"gain"});
  this->fresh(Method::momentum, Form::nesterov_outside);
  this->expect("this is Nesterov's method", {"momentum", "stability"}, {"gain"});
}

// ooples/AiDotNet#2008.
TYPED_TEST(Faults, Momentum) {
  this->fresh().update = [](auto& u) {
    u.v += u.beta * u.g;
    u.x -= u.eta * u.v;
  };
  this->expect("multiplies the gradient instead of the velocity", {"gain", "momentum"});
  this->fresh().before_update = [](auto& u) { u.beta *= u.beta; };
  this->expect("the momentum is 0.81, not the declared 0.9", {"momentum", "gain"}, {"step"});
  this->fresh(Method::momentum, Form::sgd);
  this->expect("the momentum is ignored", {"momentum", "gain"});
  this->fresh().update = [](auto& u) { u.x -= u.eta * std::exchange(u.v, u.beta * u.v + u.g); };
  this->expect("the velocity from before its update", {"momentum", "stability"}, {"gain"});
  this->fresh(Method::sgd).before_update = [](auto& u) { u.beta = 0.25; };
  this->expect("there is a momentum of 0.25", {"momentum", "worst-case"});
  this->fresh().before_update = [](auto& u) { u.v *= u.k == 4096 ? 0 : 1; };
  this->expect("the velocity is dropped at step 4096", {"long-run"});
}

// ml-explore/mlx#473.
TYPED_TEST(Faults, ScaledGradients) {
  this->fresh().before_update = [](auto& u) { u.g *= u.k == 1 ? 1 - u.beta : 1; };
  this->expect("the first gradient enters the velocity multiplied by 0.1", {"step"}, {"gain"});
  this->fresh().before_update = [](auto& u) { u.g *= u.k == 1 ? 1 : 1 - u.beta; };
  this->expect("multiplied by 0.1 (dampening)", {"momentum", "gain"}, {"step"});
  this->fresh().before_update = [](auto& u) { u.g *= 1 - u.beta; };
  this->expect("the velocity is an average", {"step", "gain", "rate"});
  this->plain().before_update = [](auto& u) { u.g = std::clamp<TypeParam>(u.g, -1000, 1000); };
  this->expect("gradients are clipped at 1000", {"step"});
}

// pytorch/pytorch#40967.
TYPED_TEST(Faults, Steps) {
  this->fresh().before_update = [](auto& u) { u.apply(Form::outside, WeightDecay::none); };
  this->expect("each parameter is stepped twice", {"step", "stability", "worst-case"});
  this->plain().before_update = [](auto& u) { u.apply(Form::sgd, WeightDecay::none); };
  this->expect("diverged from 0.515 times it", {"stability"});
  this->plain().before_update = [](auto& u) { u.eta *= TypeParam(0.98); };
  this->expect("the effective step is 0.98", {"step", "stability", "worst-case"});
  this->plain().before_update = [](auto& u) { u.eta = -u.eta; };
  this->expect("the effective step is -1", {"step"});
  this->plain().before_update = [](auto& u) { u.eta *= u.i < 66 ? 1 : 2; };
  this->expect("step 1 is wrong in coordinate 66 alone, such as by the factor 2", {"step"});
  this->fresh().before_update = [](auto& u) { u.eta *= u.g == 0 ? 0 : 1; };
  this->expect("where the gradient is 0", {"momentum"});
}

// pytorch/pytorch#13801.
TYPED_TEST(Faults, WeightDecay) {
  this->fresh().update = [](auto& u) { u.apply(Form::outside, WeightDecay::decoupled); };
  this->expect("weight decay is applied after momentum", {"fixed-point", "weight-decay"}, {"gain"});
  this->decoupled().update = [](auto& u) { u.apply(Form::inside, WeightDecay::coupled); };
  this->expect("weight decay joins the gradient", {"fixed-point", "weight-decay"});
  this->fresh().before_update = [](auto& u) { u.w = 0; };
  this->expect("weight decay is ignored", {"fixed-point", "weight-decay"});
  this->fresh().before_update = [](auto& u) { u.w *= 2; };
  this->expect("the weight decay is 2 times the declared one", {"fixed-point", "weight-decay"});
  this->decoupled().before_update = [](auto& u) { u.w /= u.eta; };
  this->expect("not multiplied by the step size", {"weight-decay"});
}

// tracel-ai/burn#2337.
TYPED_TEST(Faults, Schedule) {
  this->fresh().schedule_index = [](int k) { return k + 1; };
  this->expect("step 1 used the size of step 2", {"schedule", "long-run"}, {"momentum"});
  this->decoupled().schedule_index = [](int k) { return std::max(k - 1, 1); };
  this->expect("step 2 used the size of step 1", {"schedule"});
  this->nesterov().schedule_index = [](int) { return 1; };
  this->expect("the schedule is ignored", {"schedule"});
  this->plain().schedule_index = [](int k) { return k * k; };
  this->expect("decays with the exponent 1, not 0.5", {"schedule"});
  this->fresh().schedule_index = [](int k) { return std::min(k, 5000); };
  this->expect("the step size stops falling after step", {"long-run"}, {"schedule"});
  this->fresh().schedule_index = [](int k) { return (k - 1) % 256 + 1; };
  this->expect("the schedule restarts at step 257", {"long-run"});
}

// scikit-learn/scikit-learn#6091.
TYPED_TEST(Faults, Reload) {
  this->fresh().after_reload = [](auto& now) {
    std::ranges::fill(now.v, 0);
    now.k = 0;
  };
  this->expect("the velocity is lost on reload, and the schedule restarts", {"reload"},
               {"schedule"});
  this->nesterov().after_reload = [](auto& now) { std::ranges::fill(now.v, 0); };
  this->expect("the velocity is lost on reload. With", {"reload"});
  this->plain().after_reload = [](auto& now) { now.k = 0; };
  this->expect("the schedule restarts on reload", {"reload"});
  this->fresh().after_reload = [](auto& now) { ++now.k; };
  this->expect("the schedule skips a step on reload", {"reload"});
  this->fresh().after_reload = [](auto& now) { now.settings.weight_decay = 0; };
  this->expect("the weight decay is lost on reload", {"reload"});
  this->fresh().after_reload = [](auto& now) { std::ranges::reverse(now.x); };
  this->expect("the point changes on reload", {"reload"});
}

TYPED_TEST(Faults, StateOfTheLastRun) {
  this->fresh().after_start = [](auto& now, const auto& last) {
    now.v = last.v.size() == now.v.size() ? last.v : now.v;
  };
  this->expect("a new run keeps the last run's velocity", {"fresh-start"});
  this->fresh().after_start = [](auto& now, const auto& last) { now.k = last.k; };
  this->expect("a new run keeps the last run's step count", {"fresh-start"});
  this->fresh().after_start = [asked = 0.9](auto& now, const auto&) mutable {
    std::swap(now.settings.momentum, asked);
  };
  this->expect("a new run keeps the last run's settings", {"fresh-start"});
}

TYPED_TEST(Faults, NotANumber) {
  this->fresh().before_update = [](auto& u) { u.g = u.k == 3 ? NAN : u.g; };
  this->expect("step 3 returned NaN", {"momentum", "reload", "fresh-start", "rate", "gain",
                                       "fixed-point", "stability", "worst-case", "covariance"});
  this->plain().schedule_index = [](int k) { return k - 1; };
  this->expect("step 1 returned NaN or infinity", {"schedule"});
}

TEST(Faults, OnlyALongVectorShowsAFaultInItsTail) {
  Toy<double> optimizer(Method::sgd, Form::sgd, WeightDecay::none);
  optimizer.before_update = [](auto& u) { u.g *= u.i < 65'536 ? 1 : 1.1; };
  Laws laws(optimizer);
  const Result result = judged(laws, "covariance", {.seed = test_seed()});
  EXPECT_EQ(result.verdict, Verdict::refuted);
  EXPECT_THAT(result.note, HasSubstr("times the predicted one"));
}

TYPED_TEST(Faults, OfSomeLengthsOnly) {
  auto& aligned = this->fresh();
  aligned.before_update = [&](auto& u) {
    const std::size_t size = aligned.now.x.size();
    u.eta *= size % 8 == 0 && u.i + 8 >= size ? 0 : 1;
  };
  this->expect("in a vector of 64 values", {"length"}, {"momentum"});
  auto& tail = this->plain();
  tail.before_update = [&](auto& u) {
    u.eta *= u.i >= 1024 && u.i + 1 == tail.now.x.size() ? 0 : 1;
  };
  this->expect("coordinate 1024)", {"length"}, {"step"});
}

TYPED_TEST(Faults, ThatAreEasyToMisread) {
  this->plain().before_update = [](auto& u) { u.eta *= TypeParam(1.0001); };
  this->expect("the effective step is 1.0001 of", {"step"});
  this->fresh().before_update = [](auto& u) { u.g /= std::abs(u.g) + TypeParam(1e-8); };
  this->expect("adaptive methods", {"step", "gain"});
}

TEST(Faults, Float32DeclaredAsFloat64) {
  Toy<float> optimizer(Method::sgd, Form::sgd, WeightDecay::none);
  optimizer.declared.precision = Precision::float64;
  Laws laws(optimizer);
  EXPECT_THAT(judged(laws, "step").note, HasSubstr("float32, though it declares float64"));
}

TEST(Faults, AFailingGateShrinksItsCasesWithinTheBudget) {
  Toy<double> optimizer(Method::momentum, Form::outside, WeightDecay::coupled);
  optimizer.before_update = [](auto& u) { u.eta *= 0.5; };
  Laws laws(optimizer);
  EXPECT_THAT(laws.convention(), testing::StartsWith("none"));
  for (const Claim& law : laws.claims()) {
    laws.verify(law, {});
  }
  EXPECT_LE(optimizer.calls, 25'000);
  EXPECT_LE(optimizer.values, 250'000'000);
  EXPECT_THAT(judged(laws, "step").note, HasSubstr("step_size 0.1, decay 0, momentum 0.9,"));
}

}  // namespace
}  // namespace sgdcheck::conformance
