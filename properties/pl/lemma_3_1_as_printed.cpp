// Lemma 3.1 as printed, and the corrected lemma with one defect put back at a time. Every example
// is one-dimensional and meets the hypotheses on the whole line: see fixtures/charts_global.hpp.
#include <sgdcheck/properties/pl/lemma_3_1.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck::lemma_3_1 {
namespace {

/// What a defect adds to the corrected right side.
using Defect = Real (*)(Context&, const ChartConstants&, const Forms&);

Real leading_term(Context& /*use*/, const ChartConstants& /*c*/, const Forms& z) {
  return z.zz - z.contracted;
}

Real noise_constant(Context& /*use*/, const ChartConstants& c, const Forms& z) {
  return square(c.C2 * c.gamma) * c.D1 * (c.sigma / 2 - 1) * z.zz;
}

Real undoubled_noise(Context& /*use*/, const ChartConstants& c, const Forms& z) {
  return square(c.C2 * c.gamma) * (c.sigma / 4 - c.sigma / 2) * z.Azz;
}

Real misplaced_square(Context& use, const ChartConstants& c, const Forms& z) {
  const Real S = c.F2 + c.D2;
  return (2 * c.C1 * c.gamma * square(S + c.gamma / 2 * c.C2 * S) - 2 * chart_error(use, c)) * z.zz;
}

Real whole_statement(Context& use, const ChartConstants& c, const Forms& z) {
  return leading_term(use, c, z) + noise_constant(use, c, z) + misplaced_square(use, c, z);
}

// There ‖z‖ = 1, so it does not matter how far the bracket after ‖z‖² is taken to reach.
Check on_line(Defect defect, const Range& curvatures) {
  return [=](Case& draw, Context& use) {
    const auto [step, c] = line_example(draw, use, draw.real("lambda", curvatures));
    const Forms z = forms(step);
    return left_side(use, step) <= right_side(use, c, z) + defect(use, c, z);
  };
}

NamedValues overshooting_step() {
  return {{"lambda", "1"},  {"gamma", "3"}, {"delta", "6"},
          {"C_D2", "1/12"}, {"sigma", "0"}, {"noise", "0"}};
}

NamedValues concave_step() {
  return {{"lambda", "-1"}, {"gamma", "1/2"}, {"delta", "1"},
          {"C_D2", "1/2"},  {"sigma", "0"},   {"noise", "0"}};
}

NamedValues noise_without_sigma() {
  return {{"lambda", "1"}, {"gamma", "1"}, {"delta", "64"},
          {"C_D2", "2"},   {"sigma", "0"}, {"noise", "2"}};
}

const Registered printed_lemma{{
    .id = "pl/lemma-3.1/as-printed",
    .source = kassing_kruse("Lemma 3.1"),
    .statement = "the lemma as printed: with the leading term |z|^2, the factor gamma^2*sigma/2 on "
                 "C_D1, and the square outside the bracket of C_Phi1",
    .expected = Expectation::refuted,
    .known_cases = {overshooting_step(), noise_without_sigma()},
    .check = on_line(whole_statement, above(0)),
}};

const Registered printed_leading_term{{
    .id = "pl/lemma-3.1/leading-term/as-printed",
    .source = kassing_kruse("Lemma 3.1"),
    .statement = "the corrected lemma with |z|^2 in place of |(Id - gamma*A)z|^2",
    .expected = Expectation::refuted,
    .known_cases = {overshooting_step(), concave_step()},
    .check = on_line(leading_term, anywhere()),
}};

const Registered printed_noise_constant{{
    .id = "pl/lemma-3.1/noise-constant/as-printed",
    .source = kassing_kruse("Lemma 3.1"),
    .statement = "the corrected lemma with gamma^2*sigma/2*C_D1 in place of gamma^2*C_D1",
    .expected = Expectation::refuted,
    .known_cases = {noise_without_sigma()},
    .check = on_line(noise_constant, above(0)),
}};

const Registered printed_conclusion{{
    .id = "pl/lemma-3.1/conclusion/as-printed",
    .source = kassing_kruse("end of the proof of Lemma 3.1"),
    .statement = "the corrected lemma with gamma^2*sigma/4*<Az, z> in place of "
                 "gamma^2*sigma/2*<Az, z>",
    .expected = Expectation::refuted,
    .known_cases = {{{"lambda", "1"},
                     {"gamma", "1/2"},
                     {"delta", "100"},
                     {"C_D2", "11/10"},
                     {"sigma", "2"},
                     {"noise", "1"}}},
    .check = on_line(undoubled_noise, above(0)),
}};

Statement printed_third_integral(Case& draw, Context& use) {
  const ChartExample line = line_example(draw, use, draw.positive("lambda"));
  const ChartConstants& c = line.constants;
  const Forms z = forms(line.step);
  return -line.step.mean_on_B([&](const Vector& D) { return line.step.integrals(D).noise; }) <=
         square(c.C2 * c.gamma) * c.sigma / 4 * (z.Azz + c.D1 * z.zz) + noise_error(use, c) * z.zz;
}

const Registered printed_29{{
    .id = "pl/lemma-3.1/29/as-printed",
    .source = kassing_kruse("proof of Lemma 3.1, (29)"),
    .statement = "-E[1_B I3] <= C_Phi2^2*gamma^2*sigma/4*(<Az, z> + C_D1*|z|^2) + "
                 "pl.noise_error*|z|^2",
    .expected = Expectation::refuted,
    .known_cases = {noise_without_sigma()},
    .check = printed_third_integral,
}};

// The term vanishes on a flat chart, so this defect needs a curved one.
Statement with_misplaced_square(Case& draw, Context& use) {
  const BumpExample bump = bump_example(draw, use);
  const Forms z = forms(bump);
  return square(bump.z_after) <=
         right_side(use, bump.constants, z) + misplaced_square(use, bump.constants, z);
}

const Registered printed_square{{
    .id = "pl/lemma-3.1/square/as-printed",
    .source = kassing_kruse("Lemma 3.1"),
    .statement = "the corrected lemma with (S + gamma/2*C_Phi2*S)^2 in place of "
                 "S + gamma/2*C_Phi2*S^2, where S = C_f2 + C_D2",
    .expected = Expectation::refuted,
    .known_cases = {{{"lambda", "1/100"},
                     {"gamma", "1"},
                     {"bump height", "1"},
                     {"bump half-width", "1/100"},
                     {"delta", "1"},
                     {"C_D2", "1/1000"}}},
    .check = with_misplaced_square,
}};

Statement when_the_square_matters(Case& draw, Context& use) {
  const ChartConstants c{.gamma = draw.positive("gamma"),
                         .C1 = draw.positive("C_Phi1"),
                         .C2 = draw.real("C_Phi2", at_least(0)),
                         .F2 = draw.real("C_f2", at_least(0)),
                         .D2 = draw.positive("C_D2")};
  const Real h = c.gamma * c.C2 / 2;
  return iff(misplaced_square(use, c, {.zz = 1}) < 0, (c.F2 + c.D2) * (1 + h + h * h) < 1);
}

const Registered square_criterion{{
    .id = "pl/lemma-3.1/square",
    .source = kassing_kruse("Lemma 3.1 and (23)"),
    .statement = "the misplaced square makes the bound too small if and only if "
                 "(C_f2 + C_D2)*(1 + h + h^2) < 1, where h = gamma*C_Phi2/2",
    .evidence = Evidence::solver,
    .check = when_the_square_matters,
}};

}  // namespace
}  // namespace sgdcheck::lemma_3_1
