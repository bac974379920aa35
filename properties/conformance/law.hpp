#pragma once

#include <sgdcheck/engine/claims/claim.hpp>
#include <sgdcheck/properties/conformance/replay.hpp>

// What a law is made of. It draws a case and returns an experiment, which is run at most once.
namespace sgdcheck::conformance {

/// Decimals to choose from. A case shrinks towards the first.
using Options = std::vector<std::string>;

/// The draws of one case. They are all discrete, so a case is the same in every arithmetic.
class Draws {
 public:
  Draws(Case& draw, Context& context, const Declaration& declaration)
      : source(draw), use(context), declared(declaration) {}

  Case& source;
  Context& use;
  const Declaration& declared;

  double one_of(const std::string& name, const Options& options);
  std::uint64_t data_seed();
  /// For a statistical law: new at each look.
  std::uint64_t noise_seed();

  /// From 1e-6 to 100. With `both_ends`, the law must see both of those.
  double step_size(bool both_ends = false);
  /// A constant step with one of these momenta β. Divergent momentum gets r = (1 − β)/η.
  Hyperparameters constant_step(const Options& momenta, bool both_ends = false);
  /// These two are 0 unless declared.
  double decay(const Options& options);
  double weight_decay(const Hyperparameters& settings, const Options& times_step_size);

  /// The values drawn, as a report prints them.
  const std::vector<std::string>& values() const { return values_; }
  /// Their places among the options: the lower, the simpler.
  const std::vector<std::size_t>& ranks() const { return ranks_; }

 private:
  std::vector<std::string> values_;
  std::vector<std::size_t> ranks_;
};

/// The last, 0, is left out for Nesterov's method.
inline const Options any_momentum{"0.9", "0.3", "0.6", "0.75", "0.99", "0.01", "0.999", "0"};
/// For laws that wait for a transient to die out.
inline const Options moderate_momentum{"0.9", "0.3", "0.6", "0.75"};
inline const Options any_decay{"0.5", "1", "0.7", "0.25", "0"};
inline const Options any_weight_decay{"0.1", "0.3", "0.001", "1e-5", "0"};

struct Finding {
  Statement statement;
  std::string diagnosis;  ///< Empty if all is well.
};

/// The cause of a run's fault, and then what the law saw.
std::string diagnosis(Bench& bench, const Run& run, const std::string& symptom);
/// A run that ended early fails its law.
Finding cut_short(Bench& bench, const Run& run);
/// The gap is within its bound. `quantity` says what was compared.
Finding within_bound(Bench& bench, const Run& run, const Gap& gap, const std::string& quantity);

using Experiment = std::function<Finding(Bench&)>;

struct Law {
  Claim claim;  ///< Without its check.
  /// Past this many calls of the optimizer, no case is run to climb or to shrink.
  std::size_t calls = 0;
  Experiment (*draw)(Draws&) = nullptr;
  bool (*applies)(const Declaration&) = [](const Declaration&) { return true; };
};

/// A numeric claim about the three update rules.
Claim rule_claim(std::string id, std::string statement, std::size_t cases);

Law step_law();
Law momentum_law();
Law schedule_law();
Law weight_decay_law();
Law length_law();
Law long_run_law();
Law reload_law();
Law fresh_start_law();
Law rate_law();
Law gain_law();
Law fixed_point_law();
Law stability_law();
Law worst_case_law();
Law covariance_law();

inline bool has_weight_decay(const Declaration& declared) {
  return declared.weight_decay != WeightDecay::none;
}

}  // namespace sgdcheck::conformance
