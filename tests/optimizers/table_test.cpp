#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <memory>
#include <stdexcept>

#include <gtest/gtest.h>
#include <tbb/global_control.h>

#include <sgdcheck/optimizers/chains.hpp>
#include <sgdcheck/optimizers/ensemble/kernel.hpp>
#include <sgdcheck/optimizers/ensemble/split_mix.hpp>
#include <sgdcheck/optimizers/ensemble/table.hpp>

#include "on_each_instruction_set.hpp"

namespace sgdcheck {
namespace {

/// Row i is (i, 2i, 3i, …).
std::shared_ptr<const Table> numbered(std::size_t rows, std::size_t columns = 3) {
  Samples samples(columns, rows);
  for (std::size_t j = 0; j < columns; ++j) {
    for (std::size_t i = 0; i < rows; ++i) {
      samples.coordinate(j)[i] = static_cast<double>((j + 1) * i);
    }
  }
  return std::make_shared<const Table>(samples);
}

/// The state is the two rows of the last step, and then the first row of the step before.
Process latest_rows(const std::shared_ptr<const Table>& table) {
  return {[=](Randomness& random) { return joined(random.row(table), Vector(6)); },
          [=](const Vector& state, const Real& /*n*/, Randomness& random) {
            const Vector first = random.row(table);
            return joined(joined(first, random.row(table)), slice(state, 0, 3));
          }};
}

/// By Laurent and Massart, χ² with k degrees leaves this band with chance 2e⁻²⁰ at most.
void expect_uniform(const std::vector<double>& counts, double total) {
  const double mean = total / static_cast<double>(counts.size());
  double chi_squared = 0;
  for (const double count : counts) {
    chi_squared += (count - mean) * (count - mean) / mean;
  }
  const auto k = static_cast<double>(counts.size() - 1);
  EXPECT_LT(chi_squared, k + 2 * std::sqrt(20 * k) + 40);
  EXPECT_GT(chi_squared, k - 2 * std::sqrt(20 * k));
}

TEST(Table, RowsAreUniformAndIndependentWithinAndBetweenSteps) {
  constexpr std::size_t rows = 7;
  for (const std::size_t steps : {1, 2, 5}) {
    const Samples ends = simulate(latest_rows(numbered(rows)), {100000, steps}, {3});
    std::vector<double> counts(rows * rows * rows);
    for (std::size_t i = 0; i < ends.size(); ++i) {
      const double cell =
          ends.coordinate(0)[i] + rows * (ends.coordinate(3)[i] + rows * ends.coordinate(6)[i]);
      ++counts.at(static_cast<std::size_t>(cell));
    }
    expect_uniform(counts, 100000);
  }
}

TEST(Table, EveryRowOfALongTableIsAsLikelyAndStaysWhole) {
  const Samples ends = simulate(latest_rows(numbered(10007)), {300000, 1}, {4});
  std::vector<double> counts(10007);
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const double row = ends.coordinate(3)[i];
    ++counts.at(static_cast<std::size_t>(row));
    ASSERT_TRUE(ends.coordinate(4)[i] == 2 * row && ends.coordinate(5)[i] == 3 * row);
  }
  expect_uniform(counts, 300000);
}

TEST(Table, ABatchAddsWholeRowsOfAnyWidth) {
  for (const std::size_t columns : {1, 2, 3, 4, 5, 6, 7, 8, 9, 21, 24}) {
    // The widest is also large enough to be prefetched.
    const auto step = [table = numbered(columns > 21 ? 7000 : 5, columns)](
                          const Vector& state, const Real& /*n*/, Randomness& random) {
      const Vector held = random.row(table);
      Vector sum = state;
      for (int i = 0; i < 4; ++i) {
        const Vector row = random.row(table);
        sum = sum + (row.back() + held.front()) * row;
      }
      return sum + held;
    };
    for (const std::string& name : instruction_sets()) {
      const Samples ends = simulate({start_at(Vector(columns)), step}, {70, 9}, {1}, name);
      for (std::size_t i = 0; i < ends.size(); ++i) {
        const double first = ends.coordinate(0)[i];
        ASSERT_GT(first, 0);
        for (std::size_t j = 0; j < columns; ++j) {
          ASSERT_EQ(ends.coordinate(j)[i], static_cast<double>(j + 1) * first) << name;
        }
      }
    }
  }
}

TEST(Table, ARowOutlastsTheRowsThatAreFetchedAfterIt) {
  // The result's digits are the held row, three others, and the held row again.
  const auto step = [table = numbered(10)](const Vector& /*state*/, const Real& /*n*/,
                                           Randomness& random) {
    const Real held = random.row(table)[0];
    Real digits = held;
    for (int i = 0; i < 3; ++i) {
      digits = 10 * abs(digits) + random.row(table)[0];
    }
    return Vector{10 * abs(digits) + held};
  };
  const Samples ends = simulate({start_at(Vector(1)), step}, {200, 3}, {1});
  for (const double digits : ends.coordinate(0)) {
    ASSERT_EQ(std::floor(digits / 10000), std::fmod(digits, 10)) << digits;
  }
  EXPECT_GT(std::ranges::max(ends.coordinate(0)), 10000);
}

TEST(Table, AnIndexIsUniformEvenWhereScalingAloneIsNot) {
  // Without the rejection, a multiple of 3 would come twice as often as another index.
  const ensemble::UniformIndex index(std::uint64_t{3} << 62);
  std::uint64_t state = 0;
  std::vector<double> counts(3);
  for (int i = 0; i < 10000; ++i) {
    ++counts[index(state) % 3];
  }
  expect_uniform(counts, 10000);
}

TEST(Table, TheKernelsIndicesAreUniformEvenWhereScalingAloneIsNot) {
  constexpr std::size_t draws = 3000;
  std::vector<std::vector<std::uint64_t>> first_lanes;
  for (const ensemble::Kernel& kernel : ensemble::kernels()) {
    alignas(64) std::array<std::uint32_t, ensemble::generator_words * 64> generators{};
    for (std::size_t i = 0; i < ensemble::generator_words * kernel.width; ++i) {
      generators.at(i) =
          static_cast<std::uint32_t>(ensemble::split_mix(i / kernel.width, i % kernel.width));
    }
    alignas(64) std::array<double, 64> slot{};
    std::vector<double> counts(3);
    auto& first_lane = first_lanes.emplace_back();
    for (std::size_t i = 0; i < draws; ++i) {
      kernel.indices(generators.data(), slot.data(), 1, 3U << 30);
      ++counts[first_lane.emplace_back(std::bit_cast<std::uint64_t>(slot[0])) % 3];
    }
    expect_uniform(counts, draws);
    // A rejection in another lane does not disturb this one.
    EXPECT_EQ(first_lane, first_lanes.front()) << kernel.name;
  }
}

TEST(Table, APairOfIndicesRejectsJustTheSurplusWords) {
  constexpr std::uint32_t inverse_of_nine = 954'437'177;  // Modulo 2³², which is 4 modulo 9.
  for (const ensemble::Kernel& kernel : ensemble::kernels()) {
    for (std::uint32_t remainder = 0; remainder < 6; ++remainder) {
      const std::uint32_t word = remainder * inverse_of_nine;
      alignas(64) std::array<std::uint32_t, ensemble::generator_words * 64> generators{};
      generators.fill(1);
      generators[0] = word;  // The first word is s₀ if s₀ + s₃ = 0.
      generators.at(3 * kernel.width) = -word;
      alignas(64) auto after_one_word = generators;
      alignas(64) std::array<double, 128> slots{};
      kernel.uniforms(after_one_word.data(), slots.data(), 1);
      kernel.indices(generators.data(), slots.data(), 2, 3);
      EXPECT_EQ(generators != after_one_word, remainder < 4) << kernel.name << remainder;
    }
  }
}

TEST(Table, DrawsDependOnTheSeedAndTheChainAlone) {
  const Process process = latest_rows(numbered(1000));
  const Samples whole = simulate(process, {333, 7}, {5});
  EXPECT_EQ(values_of(simulate(process, {233, 7, 100}, {5})), values_of(whole, 100));
  EXPECT_NE(values_of(simulate(process, {333, 7}, {6})), values_of(whole));
  const tbb::global_control one(tbb::global_control::max_allowed_parallelism, 1);
  for (const std::string& name : instruction_sets()) {
    EXPECT_EQ(values_of(simulate(process, {333, 7}, {5}, name)), values_of(whole)) << name;
  }
}

TEST(Table, SharedStreamsShareTheirRows) {
  const Samples ends = simulate(latest_rows(numbered(1000)), {100, 3}, {5, true});
  EXPECT_EQ(std::ranges::count(ends.coordinate(0), ends.coordinate(0)[0]), 100);
}

TEST(Table, RefusesNoRowsAndASecondTable) {
  EXPECT_THROW(numbered(0), std::invalid_argument);
  Randomness random;
  random.row(numbered(2));
  EXPECT_THROW(random.row(numbered(2)), std::invalid_argument);
}

}  // namespace
}  // namespace sgdcheck
