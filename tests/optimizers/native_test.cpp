// Machine code against the interpreter, on random programs.
#include <algorithm>
#include <cmath>
#include <memory>
#include <random>

#include <gtest/gtest.h>

#include <sgdcheck/engine/numbers/tape.hpp>
#include <sgdcheck/optimizers/ensemble/tile.hpp>

namespace sgdcheck::ensemble {
namespace {

std::shared_ptr<const Table> random_table(std::mt19937& engine) {
  const std::size_t columns = 1 + engine() % 19;
  Samples samples(columns, 1 + engine() % 40);
  for (std::size_t j = 0; j < columns; ++j) {
    std::ranges::generate(samples.coordinate(j), [&] { return std::sin(engine()); });
  }
  return std::make_shared<const Table>(samples);
}

Real random_term(const Vector& terms, std::mt19937& engine) {
  const auto pick = [&] { return terms[engine() % terms.size()]; };
  const Real a = pick();
  const Real b = pick();
  const Real c = pick();
  const Vector choices{a + b,     a - b,     a * b,     a * a + a,       a * b + c,
                       a * b - c, c - a * b, a * b + b, a / (2 + b * b), 1 / (2 + a * a)};
  return engine() % 50 == 0 ? tanh(a) : choices[engine() % choices.size()];
}

/// From a few values, which stay in registers, to many more than fit.
Trace random_trace(unsigned seed) {
  std::mt19937 engine(seed);
  Trace trace{variables("x", 1 + engine() % (seed % 3 == 0 ? 4 : 40))};
  Vector terms = joined(trace.state, {1 / trace.n, ratio(3, 4), trace.random.gaussian()});
  const auto table = random_table(engine);
  for (std::size_t rows = seed % 2 == 0 ? 0 : 1 + engine() % 4; rows > 0; --rows) {
    terms = joined(terms, trace.random.row(table));
  }
  for (std::size_t count = engine() % 300; count > 0; --count) {
    terms.push_back(random_term(terms, engine));
  }
  for (std::size_t j = 0; j < trace.state.size(); ++j) {
    const Real term = terms[engine() % terms.size()];
    trace.next_state.push_back(engine() % 4 == 0 ? trace.state[engine() % trace.state.size()]
                                                 : term / (1 + term * term));
  }
  return trace;
}

std::vector<double> end_state(const Trace& trace, const Kernel& kernel, std::size_t steps) {
  const Stage stage = compile(trace, kernel, steps);
  Tile tile(stage);
  double start = 0;
  for (std::size_t j = 0; j < trace.state.size(); ++j) {
    std::ranges::generate(tile.input(j), [&] { return std::sin(++start) / 2; });
  }
  tile.run({});
  std::vector<double> values;
  for (std::size_t j = 0; j < trace.state.size(); ++j) {
    values.insert(values.end(), tile.output(j).begin(), tile.output(j).end());
  }
  return values;
}

TEST(MachineCode, GivesTheBitsOfTheInterpreter) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    const Trace trace = random_trace(seed);
    for (const Kernel& kernel : kernels()) {
      Kernel interpreted = kernel;
      interpreted.avx_lanes = 0;
      const std::size_t steps = 2 + seed % 19;
      ASSERT_EQ(end_state(trace, kernel, steps), end_state(trace, interpreted, steps))
          << kernel.name << ", seed " << seed;
    }
  }
}

}  // namespace
}  // namespace sgdcheck::ensemble
