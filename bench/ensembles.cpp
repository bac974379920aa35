// Times `simulate`, with its tracing and compiling, on the workloads of peers.py.
#include <numeric>
#include <string>

#include <benchmark/benchmark.h>

#include <sgdcheck/fixtures/himmelblau.hpp>
#include <sgdcheck/optimizers/chains.hpp>
#include <sgdcheck/optimizers/ensemble/instruction_sets.hpp>

namespace sgdcheck {
namespace {

constexpr std::size_t chains = 1024;

Schedule schedule(const Real& eta) { return polynomial_step(eta, ratio(13, 20)); }

Process himmelblau_workload() {
  return chain(sgd(schedule(ratio(1, 100))), himmelblau().stochastic_gradient(),
               start_in_box({-4, -4}, {4, 4}));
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
               start_at(Vector(dimension)));
}

double mean_square(const Samples& samples) {
  double sum = 0;
  for (std::size_t j = 0; j < samples.dimension(); ++j) {
    const auto x = samples.coordinate(j);
    sum = std::inner_product(x.begin(), x.end(), x.begin(), sum);
  }
  return sum / static_cast<double>(samples.dimension() * samples.size());
}

void add(const std::string& workload, const Process& process, std::size_t steps) {
  for (const std::string& instruction_set : instruction_sets()) {
    const auto measure = [=](benchmark::State& state) {
      Samples ends(0, 0);
      for ([[maybe_unused]] const auto iteration : state) {
        ends = simulate(process, {chains, steps}, {}, instruction_set);
      }
      state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(chains * steps));
      state.counters["check"] = mean_square(ends);
    };
    const std::string name = (workload + "/").append(instruction_set);
    benchmark::RegisterBenchmark(name.c_str(), measure)
        ->UseRealTime()
        ->MeasureProcessCPUTime()
        ->Unit(benchmark::kMillisecond);
  }
}

}  // namespace
}  // namespace sgdcheck

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
    return 2;
  }
  sgdcheck::add("himmelblau", sgdcheck::himmelblau_workload(), 50'000);
  sgdcheck::add("quadratic", sgdcheck::quadratic_workload(), 5'000);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
