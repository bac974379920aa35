// The events of Lemmas 3.1 and 5.2, path by path. As printed, B_k also bounds D_N, the noise of the
// step that led to θ_N. The proofs need its bounds to start at D_{N+1}.
#include <functional>

#include <sgdcheck/fixtures/stopped_paths.hpp>
#include <sgdcheck/properties/sources.hpp>
#include <sgdcheck/theory/pl_escape.hpp>
#include <sgdcheck/theory/pl_rates.hpp>

namespace sgdcheck {
namespace {

// The first noise that B_k bounds, counted from N.
constexpr std::size_t as_printed = 0;
constexpr std::size_t corrected = 1;

/// SGD on θ²/2 with D = s·ξ·θ and Ũ = (−1, 1), up to step k.
struct Events {
  std::size_t first_noise;
  std::size_t N;
  std::size_t k;
  StoppingRule rule;
  Real delta;
  Real r2;  ///< The radius of V that the proof of Lemma 5.2 picks for δ.
  Outcomes<History> paths;

  Real P(const std::function<bool(const History&)>& event) const {
    return probability(paths, event);
  }

  bool A(const History& path, std::size_t last) const {
    bool met = rule.is_inside(path.theta[N]);
    for (std::size_t i = N + 1; i <= last; ++i) {
      met = met && rule.is_inside(path.theta[i]) && rule.tolerates(path.noise[i]);
    }
    return met;
  }

  bool B(const History& path, std::size_t last) const {
    if (last == N) {
      return rule.is_inside(path.theta[N]);
    }
    bool met = true;
    for (std::size_t i = N; i < last; ++i) {
      met = met && rule.is_inside(path.theta[i]);
    }
    for (std::size_t i = N + first_noise; i <= last; ++i) {
      met = met && rule.tolerates(path.noise[i]);
    }
    return met;
  }

  /// V_N: the path is in V at step N for the first time.
  bool enters(const History& path) const {
    std::size_t first = 0;
    while (first <= N && holds(abs(path.theta[first]) >= r2)) {
      ++first;
    }
    return first == N;
  }
};

Events events(Case& draw, Context& use, std::size_t first_noise) {
  const Real gamma = draw.real("gamma", open(0, 2));
  const Real s = draw.real("s", at_least(0).hitting({abs(1 - gamma) / gamma}));
  const Real sigma = 2 * square(s);
  const Real m = use(theory::rate)(gamma, 1, 1, sigma);
  draw.given(m < 1);
  Law eta = finite_law(draw, "xi");
  for (Weighted<Real>& atom : eta.atoms) {
    atom.value *= s;
  }
  const Real M = draw.real("M", at_least(1));
  const Real start = draw.positive("theta_0");
  const std::size_t N = draw.size("N", 1, 2);
  const std::size_t k = N + draw.size("k - N", 1, 2);
  const Real delta = draw.real("delta", open(0, 1));
  // m' = ((1 + m)/2)² lies between m and 1, and has a rational root.
  const Real C = use(theory::length_constant)(1, sigma);
  const Real slope = use(theory::escape_bound)(gamma, C, square((1 + m) / 2), M, 1, 1);
  const NoisyParabola problem{1, use(eta), use(sgd(constant_step(gamma)))};
  return {first_noise,
          N,
          k,
          StoppingRule{1, M},
          delta,
          min(ratio(1, 2), delta / slope),
          histories(problem, start, static_cast<int>(k))};
}

/// The case that tells the two readings apart.
void must_see_a_jump_into_V(Case& draw, const Events& e) {
  draw.must_see("entry to V with noise above M", e.P([&](const History& path) {
    return e.enters(path) && !e.rule.tolerates(path.noise[e.N]);
  }) > 0);
}

template <std::size_t first_noise>
Statement factorises(Case& draw, Context& use) {
  const Events e = events(draw, use, first_noise);
  must_see_a_jump_into_V(draw, e);
  const Real differs = e.P([&](const History& path) {
    return e.B(path, e.k) != (e.A(path, e.k - 1) && e.rule.tolerates(path.noise[e.k]));
  });
  const Real outside =
      e.P([&](const History& path) { return e.A(path, e.k - 1) && !e.B(path, e.k - 1); });
  return (differs == 0).named("B_k is A_(k-1) with |D_k| <= M") &&
         (outside == 0).named("A_(k-1) lies in B_(k-1)");
}

template <std::size_t first_noise>
Statement covers_the_failures(Case& draw, Context& use) {
  const Events e = events(draw, use, first_noise);
  must_see_a_jump_into_V(draw, e);
  const Real uncovered = e.P([&](const History& path) {
    bool covered = false;
    for (std::size_t i = e.N; i < e.k; ++i) {
      const bool goes_on = e.rule.is_inside(path.theta[i]) && e.rule.tolerates(path.noise[i + 1]);
      covered = covered || (e.B(path, i) && !goes_on);
    }
    return e.enters(path) && !e.B(path, e.k) && !covered;
  });
  return uncovered == 0;
}

// C_N lies in B_k, so a violation for B_k is one for C_N.
template <std::size_t first_noise>
Statement stays_after_entry(Case& draw, Context& use) {
  const Events e = events(draw, use, first_noise);
  must_see_a_jump_into_V(draw, e);
  return (1 - e.delta) * e.P([&](const History& path) { return e.enters(path); }) <=
         e.P([&](const History& path) { return e.enters(path) && e.B(path, e.k); });
}

// Each step stays at 4 or jumps to 0, with noise of size 4.
NamedValues jump_to_the_minimum() {
  return {{"gamma", "1/2"}, {"s", "1"}, {"xi", "rademacher"}, {"M", "1"},
          {"theta_0", "4"}, {"N", "1"}, {"k - N", "1"},       {"delta", "1/2"}};
}

const Registered events_as_printed{{
    .id = "pl/lemma-3.1/events/as-printed",
    .source = kassing_kruse("proof of Lemma 3.1"),
    .statement = "if B_k bounds D_N to D_k, it is A_(k-1) with |D_k| <= M, and contains A_k",
    .expected = Expectation::refuted,
    .known_cases = {jump_to_the_minimum()},
    .check = factorises<as_printed>,
}};

const Registered events_corrected{{
    .id = "pl/lemma-3.1/events",
    .source = kassing_kruse("proof of Lemma 3.1"),
    .statement = "if B_k bounds D_(N+1) to D_k, it is A_(k-1) with |D_k| <= M, and contains A_k",
    .cases = 200,
    .check = factorises<corrected>,
}};

const Registered inclusion_as_printed{{
    .id = "pl/lemma-5.2/inclusion/as-printed",
    .source = kassing_kruse("Lemma 5.2, before (40)"),
    .statement = "if B_k bounds D_N to D_k, a path that enters V at step N is stopped only by an "
                 "exit or by later noise above M",
    .expected = Expectation::refuted,
    .cases = 200,
    .known_cases = {jump_to_the_minimum()},
    .check = covers_the_failures<as_printed>,
}};

const Registered inclusion_corrected{{
    .id = "pl/lemma-5.2/inclusion",
    .source = kassing_kruse("Lemma 5.2, before (40)"),
    .statement = "if B_k bounds D_(N+1) to D_k, a path that enters V at step N is stopped only by "
                 "an exit or by later noise above M",
    .cases = 200,
    .check = covers_the_failures<corrected>,
}};

const Registered entry_as_printed{{
    .id = "pl/lemma-5.2/entry/as-printed",
    .source = kassing_kruse("proof of Lemma 5.2"),
    .statement = "if B_k bounds D_N to D_k, then P(C_N and V_N) >= (1 - delta)*P(V_N)",
    .expected = Expectation::refuted,
    .cases = 200,
    .known_cases = {jump_to_the_minimum()},
    .check = stays_after_entry<as_printed>,
}};

const Registered entry_corrected{{
    .id = "pl/lemma-5.2/entry",
    .source = kassing_kruse("proof of Lemma 5.2"),
    .statement = "if B_k bounds D_(N+1) to D_k, then P(C_N and V_N) >= (1 - delta)*P(V_N)",
    .rests_on = {"pl/lemma-5.2/40", "pl/lemma-5.2/41", "pl/lemma-5.2/42"},
    .cases = 200,
    .check = stays_after_entry<corrected>,
}};

}  // namespace
}  // namespace sgdcheck
