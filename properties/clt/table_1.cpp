#include <cmath>

#include <sgdcheck/fixtures/table_1.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck {
namespace {

/// log(ratio/limit), averaged over the four minima, whose chains are independent.
Estimate mean_log_excess(const Table1& table, const Real& beta) {
  const auto minima = static_cast<double>(himmelblau().minima.size());
  Estimate excess;
  for (const Table1::Line& line : table.lines) {
    if (holds(line.published.beta == beta)) {
      excess.value += std::log(line.ratio / line.published.limit.to_double()) / minima;
      excess.standard_error = std::hypot(excess.standard_error, line.relative_error / minima);
    }
  }
  return excess;
}

// More and shorter chains than published: 1,000 chains cannot resolve much more than a factor of 2
// at the false-alarm level of an audit, and that is what a deep run asks of them.
Statement ratios_follow_the_inflation(Case& draw, Context& use) {
  std::vector<Statement> parts;
  const Table1 table = table_1({draw.samples(), 10'000}, {draw.noise_seed()}, use);
  std::size_t left_out = 0;
  for (const Table1::Run& run : table.runs) {
    left_out += run.left_out;
    if (!run.beta.is(0)) {
      parts.push_back(
          near(mean_log_excess(table, run.beta), 0, 1).named("beta = " + to_string(run.beta)));
    }
  }
  draw.report("chains left out", static_cast<double>(left_out));
  parts.push_back(
      (proportion(left_out, Table1::methods * draw.samples()) <= ratio(1, 100)).named("arrival"));
  if (draw.deep()) {
    const Table1 full = table_1(Table1::published_size, {draw.noise_seed()}, use);
    const Real log_2 = log(draw.number(2));
    for (const Table1::Run& run : std::span(full.runs).subspan(1)) {
      const Estimate excess = mean_log_excess(full, run.beta);
      parts.push_back((excess >= -log_2 && excess <= log_2)
                          .named("published size, beta = " + to_string(run.beta)));
    }
  }
  return all_of(std::move(parts));
}

Statement published_values_are_in_their_bands(Case& draw, Context& use) {
  std::vector<Statement> above;
  std::vector<Statement> below;
  for (const PublishedRatio& line : published_table_1(use)) {
    above.push_back(Real::floating(line.band.low) <= draw.number(line.value));
    below.push_back(draw.number(line.value) <= Real::floating(line.band.high));
  }
  return all_of(std::move(above)).named("lower ends") &&
         all_of(std::move(below)).named("upper ends");
}

const Registered table{{
    .id = "clt/table-1",
    .source = bonnerjee_han_wu("Table 1"),
    .statement =
        "on Himmelblau's function, for each beta of the table, the largest entrywise ratio "
        "of the covariances of momentum SGD and SGD is 1/(1 - beta), on a logarithmic "
        "scale and on average over the four minima",
    .evidence = Evidence::statistical,
    .rests_on = {"clt/theorem-1"},
    .cases = 1,
    .resolution = 0.25,
    .deep_resolution = 0.15,
    .samples = 12'000,
    .check = ratios_follow_the_inflation,
}};

const Registered published{{
    .id = "clt/table-1/published",
    .source = bonnerjee_han_wu("Table 1"),
    .statement = "each of the 20 published ratios lies in the 95% band that samples of 250 chains "
                 "allow around 1/(1 - beta)",
    .evidence = Evidence::numeric,
    .rests_on = {"clt/lyapunov-solution"},
    .cases = 1,
    .check = published_values_are_in_their_bands,
}};

}  // namespace
}  // namespace sgdcheck
