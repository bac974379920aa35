// Times `simulate`, with its tracing and compiling, on a workload of workloads.py.
#include <cmath>
#include <iostream>
#include <map>
#include <numeric>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include <sgdcheck/fixtures/himmelblau.hpp>
#include <sgdcheck/optimizers/chains.hpp>
#include <sgdcheck/optimizers/ensemble/table.hpp>

namespace sgdcheck {
namespace {

Schedule schedule(const Real& eta) { return polynomial_step(eta, ratio(13, 20)); }

auto start_in_cube(std::size_t dimension, int radius) {
  return start_in_box(Vector(dimension, Real(-radius)), Vector(dimension, Real(radius)));
}

Process himmelblau_workload() {
  return chain(sgd(schedule(ratio(1, 100))), himmelblau().stochastic_gradient(),
               start_in_cube(2, 4));
}

Process quadratic_workload() {
  constexpr std::size_t dimension = 16;
  Vector u;
  Vector spectrum;
  for (std::size_t i = 0; i < dimension; ++i) {
    u.emplace_back(i + 1);
    spectrum.push_back(1 + Real(9 * i) / (dimension - 1));
  }
  const Matrix reflection = Matrix::identity(dimension) - 2 / squared_norm(u) * outer(u, u);
  const StochasticGradient noisy = [a = Spectral{spectrum, reflection}.matrix()](
                                       const Vector& x, Randomness& random) {
    Vector g = a * x;
    for (Real& coordinate : g) {
      coordinate += random.gaussian();
    }
    return g;
  };
  return chain(momentum_sgd(schedule(ratio(1, 20)), ratio(1, 2)), noisy,
               start_in_cube(dimension, 1));
}

Process least_squares_workload() {
  constexpr std::size_t rows = 2048;
  constexpr std::size_t features = 8;
  constexpr int batch = 8;
  Samples data(features + 1, rows);
  for (std::size_t i = 0; i < rows; ++i) {
    double sum = 0;
    for (std::size_t j = 0; j <= features; ++j) {
      const double cell = std::sin(static_cast<double>(i + 1) * std::sqrt(j + 2));
      sum += cell;
      data.coordinate(j)[i] = j < features ? cell : sum;
    }
  }
  const StochasticGradient on_batch = [table = std::make_shared<const Table>(data)](
                                          const Vector& x, Randomness& random) {
    Vector sum(features);
    for (int i = 0; i < batch; ++i) {
      Vector a = random.row(table);
      const Real b = a.back();
      a.pop_back();
      sum = sum + (dot(a, x) - b) * a;
    }
    return ratio(1, batch) * sum;
  };
  return chain(sgd(schedule(ratio(1, 10))), on_batch, start_in_cube(features, 1));
}

Process log_sum_exp_workload() {
  const StochasticGradient noisy = [](const Vector& x, Randomness& random) {
    const Real p = exp(x[0] + 3 * x[1]);
    const Real q = exp(x[0] - 3 * x[1]);
    const Real r = exp(random.gaussian() - x[0]);
    return 1 / (p + q + r) * Vector{p + q - r, 3 * (p - q)};
  };
  return chain(sgd(schedule(ratio(1, 5))), noisy, start_in_cube(2, 1));
}

double mean_square(const Samples& samples) {
  double sum = 0;
  for (std::size_t j = 0; j < samples.dimension(); ++j) {
    const auto x = samples.coordinate(j);
    sum = std::inner_product(x.begin(), x.end(), x.begin(), sum);
  }
  return sum / static_cast<double>(samples.dimension() * samples.size());
}

void measure(benchmark::State& state, const Process& process, const EnsembleSize& size) {
  Samples ends(0, 0);
  for ([[maybe_unused]] const auto iteration : state) {
    ends = simulate(process, size, {});
  }
  state.counters["check"] = mean_square(ends);
}

}  // namespace
}  // namespace sgdcheck

int main(int argc, char** argv) {
  using namespace sgdcheck;
  const std::map<std::string, Process (*)()> workloads{{"himmelblau", himmelblau_workload},
                                                       {"quadratic", quadratic_workload},
                                                       {"least-squares", least_squares_workload},
                                                       {"log-sum-exp", log_sum_exp_workload}};
  benchmark::Initialize(&argc, argv);
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 3 || !workloads.contains(words[0])) {
    std::cerr << "usage: sgdcheck_bench WORKLOAD CHAINS STEPS [--benchmark_...]\n";
    return 2;
  }
  const EnsembleSize size{std::stoul(words[1]), std::stoul(words[2])};
  benchmark::RegisterBenchmark(words[0].c_str(), measure, workloads.at(words[0])(), size)
      ->Iterations(1)
      ->UseRealTime()
      ->MeasureProcessCPUTime()
      ->Unit(benchmark::kSecond);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
