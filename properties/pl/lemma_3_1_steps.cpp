// The proof of Lemma 3.1, display by display. J is DΦ(θ), z(s) is z at θ − s(∇f + D), and I1, I2,
// I3 are the integrals of (20). Lower bounds are rearranged as "what is lost ≤ the error term".
#include <sgdcheck/properties/pl/lemma_3_1.hpp>
#include <sgdcheck/properties/sources.hpp>

namespace sgdcheck::lemma_3_1 {
namespace {

/// A random step on a curved chart, its least constants, and a time s in (0, γ].
struct Setting {
  ChartStep step;
  ChartConstants c;
  Real s;
  Vector z;
  Vector Az;

  Vector normal_push(const Vector& v) const { return step.chart.normal_part(step.chart.J * v); }
  Real probability_of_B() const {
    return step.mean_on_B([](const Vector& /*D*/) { return Real(1); });
  }
  Real excursion(Context& use, const Vector& D) const {
    return use(theory::excursion)(s, c.C2, norm(z), norm(step.gradient), norm(D));
  }
  /// E 1_B⟨proj_N JD, Az⟩.
  Real bias() const {
    return step.mean_on_B([&](const Vector& D) { return dot(normal_push(D), Az); });
  }
  /// E 1_B(⟨z − z(s), Az⟩ − s‖Az‖²).
  Real overshoot() const {
    return step.mean_on_B([&](const Vector& D) { return dot(z - step.z(s, D) - s * Az, Az); });
  }
};

Statement on_B(const ChartStep& step, const std::function<Statement(const Vector& D)>& statement) {
  std::vector<Statement> parts;
  for (const Vector& D : step.kept()) {
    parts.push_back(statement(D));
  }
  return all_of(std::move(parts));
}

Claim display(const std::string& number, std::string statement,
              const std::vector<std::string>& uses, Statement (*check)(const Setting&, Context&)) {
  Claim claim{.id = "pl/lemma-3.1/" + number,
              .source = kassing_kruse("proof of Lemma 3.1, (" + number + ")"),
              .statement = std::move(statement),
              .evidence = Evidence::numeric,
              .cases = 150,
              .check = [check](Case& draw, Context& use) {
                const ChartStep step = random_chart_step(draw, use, Departure::both);
                must_see_truncation(draw, step);
                return check({step, least_constants(draw, step),
                              step.gamma * draw.real("s/gamma", left_open(0, 1)), step.z(),
                              step.A * step.z()},
                             use);
              }};
  for (const std::string& earlier : uses) {
    claim.rests_on.push_back("pl/lemma-3.1/" + earlier);
  }
  return claim;
}

Statement decomposition(Case& draw, Context& use) {
  const ChartStep step = random_chart_step(draw, use, Departure::both);
  const Optimizer optimizer = use(sgd(constant_step(step.gamma)));
  return on_B(step, [&](const Vector& D) {
    const auto [I1, I2, I3] = step.integrals(D);
    return squared_norm(step.z_after(optimizer, D)) == squared_norm(step.z()) - 2 * (I1 + I2 + I3);
  });
}

const Registered display_20{{
    .id = "pl/lemma-3.1/20",
    .source = kassing_kruse("proof of Lemma 3.1, (20)"),
    .statement = "|z+|^2 = |z|^2 - 2*(I1 + I2 + I3), the integrals along the step of the change of "
                 "DPhi, of the gradient and of the noise",
    .cases = 60,
    .check = decomposition,
}};

Statement change_of_jacobian(const Setting& x, Context& /*use*/) {
  return on_B(x.step, [&](const Vector& D) {
    const Matrix change = x.step.chart.jacobian_change(x.step.offset(x.s, D));
    const Vector z_s = x.step.z(x.s, D);
    return norm(transpose(change) * z_s) <= x.c.C1 * norm(z_s);
  });
}

const Registered display_21{
    display("21", "on B, |(DPhi(theta(s)) - DPhi(theta))^T z(s)| <= C_Phi1*|z(s)|", {},
            change_of_jacobian)};

Statement bounded_excursion(const Setting& x, Context& use) {
  // Less ‖z‖ on both sides, or a small s would make it tight.
  return on_B(x.step, [&](const Vector& D) {
    return norm(x.step.z(x.s, D)) - norm(x.z) <= x.excursion(use, D) - norm(x.z);
  });
}

const Registered display_22{
    display("22", "on B, |z(s)| <= |z| + s*C_Phi2*(|grad f| + |D|)", {}, bounded_excursion)};

Statement first_integral(const Setting& x, Context& use) {
  return x.step.mean_on_B([&](const Vector& D) { return abs(x.step.integrals(D).chart); }) <=
         chart_error(use, x.c) * squared_norm(x.z);
}

const Registered display_23{display(
    "23", "E[1_B |I1|] <= gamma*C_Phi1*(S + gamma/2*C_Phi2*S^2)*|z|^2, where S = C_f2 + C_D2",
    {"21", "22"}, first_integral)};

Statement gradient_against_A(const Setting& x, Context& use) {
  return on_B(x.step, [&](const Vector& D) {
    return dot(x.step.z(x.s, D), x.Az - x.step.chart.J * x.step.gradient) <=
           x.c.F1 * norm(x.z) * x.excursion(use, D);
  });
}

const Registered display_24{
    display("24", "on B, <z(s), Az - DPhi grad f> <= C_f1*|z| times the right side of (22)", {"22"},
            gradient_against_A)};

Statement linearised_drift(const Setting& x, Context& use) {
  return x.overshoot() - x.s * x.bias() <= x.s * drift_error(use, x.c) * norm(x.z) * norm(x.Az);
}

const Registered display_25{display("25",
                                    "E[1_B <z - z(s) - s*Az - s*proj_N DPhi D, Az>] <= "
                                    "s*(C_Phi1*(C_f2 + C_D2) + C_f1)*|z|*|Az|",
                                    {}, linearised_drift)};

Statement truncated_drift(const Setting& x, Context& use) {
  const Real scale = norm(x.z) * norm(x.Az);
  const Real bias_bound = truncation_bias(use, x.c) * scale;
  return (x.overshoot() <= x.s * (drift_error(use, x.c) * scale + bias_bound)).named("(26)") &&
         (x.bias() <= bias_bound).named("the mean of the truncated noise");
}

const Registered display_26{
    display("26",
            "E[1_B <z - z(s) - s*Az, Az>] <= "
            "s*(gamma/delta*C_Phi2*R*C_D2^2 + C_f1 + C_Phi1*(C_f2 + C_D2))*|z|*|Az|",
            {"25"}, truncated_drift)};

Statement second_integral(const Setting& x, Context& use) {
  const Real ideal = 2 * x.c.gamma * dot(x.z, x.Az) - square(x.c.gamma) * squared_norm(x.Az);
  const Real I2 = x.step.mean_on_B([&](const Vector& D) { return x.step.integrals(D).gradient; });
  return x.probability_of_B() * ideal - 2 * I2 <= gradient_error(use, x.c) * squared_norm(x.z);
}

const Registered display_27{display(
    "27", "2*E[1_B I2] >= P(B)*(2*gamma*<z, Az> - gamma^2*|Az|^2) - pl.gradient_error*|z|^2",
    {"24", "26"}, second_integral)};

Statement linearised_noise(const Setting& x, Context& /*use*/) {
  return on_B(x.step, [&](const Vector& D) {
    const Vector v = x.step.gradient + D;
    return dot(x.z - x.s * x.normal_push(v) - x.step.z(x.s, D), x.step.chart.J * D) <=
           x.c.C1 * x.c.C2 * x.s * norm(v) * norm(D);
  });
}

const Registered display_28{
    display("28",
            "on B, <z - s*proj_N DPhi v - z(s), DPhi D> <= s*C_Phi1*C_Phi2*|v|*|D|, where "
            "v = grad f + D",
            {}, linearised_noise)};

Statement third_integral(const Setting& x, Context& use) {
  const Real pushed =
      expectation(x.step.noise, [&](const Vector& D) { return squared_norm(x.normal_push(D)); });
  const Real I3 = x.step.mean_on_B([&](const Vector& D) { return x.step.integrals(D).noise; });
  return (-I3 - square(x.c.gamma) / 2 * pushed <= noise_error(use, x.c) * squared_norm(x.z))
             .named("first inequality") &&
         (pushed <= square(x.c.C2) * noise_bound(use, x.c, forms(x.step)))
             .named("second inequality, corrected");
}

const Registered display_29{
    display("29",
            "E[1_B I3] >= -gamma^2/2*E|proj_N DPhi D|^2 - pl.noise_error*|z|^2, and "
            "E|proj_N DPhi D|^2 <= C_Phi2^2*(sigma/2*<Az, z> + C_D1*|z|^2)",
            {"28"}, third_integral)};

}  // namespace
}  // namespace sgdcheck::lemma_3_1
