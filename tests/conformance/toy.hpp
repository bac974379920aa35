#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include <gtest/gtest.h>

#include <sgdcheck/properties/conformance/form.hpp>
#include <sgdcheck/properties/conformance/laws.hpp>

// An optimizer written as libraries write them, with places to plant a fault.
namespace sgdcheck::conformance {

/// One coordinate in one step.
template <class T>
struct Update {
  T& x;
  T& v;
  T g;
  T eta;
  T beta;
  T w;
  int k;
  std::size_t i;

  void apply(Form form, WeightDecay weight_decay) {
    g += weight_decay == WeightDecay::coupled ? w * x : 0;
    x *= weight_decay == WeightDecay::decoupled ? 1 - eta * w : 1;
    switch (form) {
      case Form::sgd:
        x -= eta * g;
        break;
      case Form::inside:
      case Form::nesterov_inside:
        v = beta * v + eta * g;
        x -= form == Form::inside ? v : beta * v + eta * g;
        break;
      case Form::outside:
      case Form::nesterov_outside:
        v = beta * v + g;
        x -= eta * (form == Form::outside ? v : g + beta * v);
        break;
      case Form::divergent:
        v = (1 - beta * eta) * v + beta * eta * g;
        x -= eta * v;
    }
  }
};

template <class T>
struct Toy : BlackBox {
  struct Memory {
    Hyperparameters settings;
    std::vector<T> x;
    std::vector<T> v;
    int k = 0;
  };

  Toy(Method method, Form written_as, WeightDecay weight_decay) : form(written_as) {
    declared = {method, sizeof(T) == 4 ? Precision::float32 : Precision::float64, weight_decay,
                true};
  }

  Declaration declared;
  Form form;
  Memory now;
  std::size_t calls = 0;
  std::size_t values = 0;

  /// Each replaces, or follows, what a correct optimizer does.
  std::function<void(Update<T>&)> before_update;
  std::function<void(Update<T>&)> update;
  std::function<int(int k)> schedule_index = [](int k) { return k; };
  std::function<void(Memory&, const Memory& last)> after_start = [](Memory&, const Memory&) {};
  std::function<void(Memory&)> after_reload = [](Memory&) {};

  Declaration declaration() const override { return declared; }

  std::vector<double> start(const Hyperparameters& settings, std::span<const double> x) override {
    const Memory last =
        std::exchange(now, {settings, {x.begin(), x.end()}, std::vector<T>(x.size())});
    after_start(now, last);
    return point();
  }

  std::vector<double> step(std::span<const double> gradient) override {
    const auto [step_size, decay, momentum, w] = now.settings;
    const T eta = T(step_size) * std::pow(T(schedule_index(++now.k)), -T(decay));
    for (std::size_t i = 0; i < gradient.size(); ++i) {
      Update<T> u{now.x[i], now.v[i], T(gradient[i]), eta, T(momentum), T(w), now.k, i};
      if (before_update) {
        before_update(u);
      }
      update ? update(u) : u.apply(form, declared.weight_decay);
    }
    return point();
  }

  std::vector<double> reload() override {
    after_reload(now);
    return point();
  }

  std::vector<double> point() {
    ++calls;
    values += 2 * now.x.size();
    return {now.x.begin(), now.x.end()};
  }
};

/// 1, unless `--gtest_shuffle` asks for another.
inline std::uint64_t test_seed() {
  return GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1;
}

/// The law `optimizer/<name>`. The result points into `laws`.
inline Result judged(Laws& laws, const std::string& name, const Settings& settings = {}) {
  const std::vector<Claim>& claims = laws.claims();
  return laws.verify(
      claims.at(std::ranges::find(claims, "optimizer/" + name, &Claim::id) - claims.begin()),
      settings);
}

}  // namespace sgdcheck::conformance
