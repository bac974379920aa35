#include <sgdcheck/properties/conformance/laws.hpp>

#include <algorithm>
#include <map>

#include <sgdcheck/properties/conformance/law.hpp>

namespace sgdcheck::conformance {
namespace {

std::vector<Law> laws_for(const Declaration& declaration) {
  std::vector<Law> laws{step_law(),     fresh_start_law(),  worst_case_law(), momentum_law(),
                        schedule_law(), weight_decay_law(), rate_law(),       gain_law(),
                        reload_law(),   fixed_point_law(),  stability_law(),  length_law(),
                        long_run_law(), covariance_law()};
  std::erase_if(laws, [&](const Law& law) { return !law.applies(declaration); });
  return laws;
}

/// What one law has found so far. The engine returns to a case, in high precision and while it
/// shrinks, and the optimizer would only repeat itself.
struct Findings {
  std::map<std::vector<std::string>, Finding> of_case;
  /// Of the last case that failed.
  std::string last_diagnosis;
  std::vector<std::size_t> last_ranks;
  std::size_t calls = 0;
  std::optional<std::string> unreachable;

  std::string diagnosis_at(const Witness& witness) const {
    std::vector<std::string> values(witness.values.size());
    std::ranges::transform(witness.values, values.begin(), &Binding::value);
    const auto found = of_case.find(values);
    // A statistical witness does not name its look, but it is the last one.
    return found == of_case.end() ? last_diagnosis : found->second.diagnosis;
  }
};

}  // namespace

struct Laws::State {
  explicit State(BlackBox& optimizer) : bench(optimizer) {}

  Bench bench;
  std::vector<Claim> claims;
  Findings findings;

  /// After a failure the engine shrinks, and only a simpler case can replace the one in hand.
  bool is_worth_running(const Law& law, const Draws& draws) const {
    const bool has_calls = draws.source.deep() || findings.calls < law.calls;
    if (findings.last_diagnosis.empty()) {
      return has_calls || findings.of_case.size() < law.claim.cases;
    }
    return has_calls && std::ranges::equal(draws.ranks(), findings.last_ranks, std::less_equal());
  }

  Statement check(const Law& law, Case& draw, Context& use) {
    Draws draws(draw, use, bench.declaration());
    const Experiment experiment = law.draw(draws);
    if (!findings.of_case.contains(draws.values())) {
      draw.given(fact(law.claim.evidence == Evidence::statistical || is_worth_running(law, draws)));
      const std::size_t calls_before = bench.calls();
      try {
        const Finding& finding = findings.of_case[draws.values()] = experiment(bench);
        if (!finding.diagnosis.empty()) {
          findings.last_diagnosis = finding.diagnosis;
          findings.last_ranks = draws.ranks();
        }
      } catch (const Unreachable& error) {
        // The engine would make this an inconclusive verdict.
        findings.unreachable = error.what();
        throw;
      }
      findings.calls += bench.calls() - calls_before;
    }
    return findings.of_case.at(draws.values()).statement;
  }
};

Laws::Laws(BlackBox& optimizer) : state_(std::make_shared<State>(optimizer)) {
  for (const Law& law : laws_for(state_->bench.declaration())) {
    state_->claims.push_back(law.claim);
    state_->claims.back().check = [law, state = state_.get()](Case& draw, Context& use) {
      return state->check(law, draw, use);
    };
  }
}

std::vector<std::string> Laws::ids(const Declaration& declaration) {
  std::vector<std::string> ids;
  for (const Law& law : laws_for(declaration)) {
    ids.push_back(law.claim.id);
  }
  return ids;
}

const std::vector<Claim>& Laws::claims() const { return state_->claims; }

Result Laws::verify(const Claim& law, const Settings& settings) {
  state_->findings = {};
  Settings affordable = settings;
  affordable.shrink = settings.shrink && law.evidence != Evidence::statistical;
  Result result = sgdcheck::verify(law, affordable);
  if (state_->findings.unreachable) {
    throw Unreachable(*state_->findings.unreachable);
  }
  if (result.verdict == Verdict::refuted) {
    result.note = state_->findings.diagnosis_at(*result.witness);
  }
  return result;
}

std::string Laws::convention() {
  Bench& bench = state_->bench;
  const Method method = bench.declaration().method;
  if (!bench.follows_a_form()) {
    return "none: it follows no form of the declared method";
  }
  if (!bench.declaration().schedule && forms_of(method).size() > 1) {
    return to_string(forms_of(method).front()) + " (or outside: a constant step cannot tell)";
  }
  return to_string(bench.form());
}

}  // namespace sgdcheck::conformance
