#include <sgdcheck/properties/conformance/suspects.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/core.h>

namespace sgdcheck::conformance {
namespace {

class Lineup {
 public:
  explicit Lineup(const Rule& rule) : rule_(rule) {}

  const Rule& rule() const { return rule_; }
  std::vector<Suspect> take() { return std::move(suspects_); }

  /// A fault in the settings or the number k of a step.
  void misreads(std::string text, const std::function<void(Rule&, double& k, double p)>& change,
                std::optional<double> guess = {}) {
    const auto step = [rule = rule_, change](double k, double p) {
      Rule changed = rule;
      change(changed, k, p);
      return changed.at(k);
    };
    suspects_.push_back({std::move(text), step, guess});
  }

  /// A fault in the update itself.
  void miscomputes(std::string text,
                   const std::function<void(Coefficients&, double k, double p)>& change,
                   std::optional<double> guess = {}) {
    const auto step = [rule = rule_, change](double k, double p) {
      Coefficients changed = rule.at(k);
      change(changed, k, p);
      return changed;
    };
    suspects_.push_back({std::move(text), step, guess});
  }

 private:
  Rule rule_;
  std::vector<Suspect> suspects_;
};

void add_reload_faults(Lineup& add, double last) {
  add.miscomputes("the velocity is lost on reload",
                  [=](Coefficients& c, double k, double) { c.keep *= k == last + 1 ? 0 : 1; });
  add.misreads("the schedule restarts on reload",
               [=](Rule&, double& k, double) { k -= k > last ? last : 0; });
  add.miscomputes("the velocity is lost on reload, and the schedule restarts",
                  [=, rule = add.rule()](Coefficients& c, double k, double) {
                    c = rule.at(k > last ? k - last : k);
                    c.keep *= k == last + 1 ? 0 : 1;
                  });
  add.misreads("the schedule restarts on reload, after one step of the saved size",
               [=](Rule&, double& k, double) { k -= k > last + 1 ? last : 0; });
  add.misreads("the schedule skips a step on reload",
               [=](Rule&, double& k, double) { k += k > last ? 1 : 0; });
  add.misreads("the schedule repeats a step on reload",
               [=](Rule&, double& k, double) { k -= k > last && k > 1 ? 1 : 0; });
  add.misreads("the schedule stops on reload",
               [=](Rule&, double& k, double) { k = std::min(k, last + 1); });
  add.misreads("the weight decay is lost on reload",
               [=](Rule& r, double& k, double) { r.settings.weight_decay *= k > last ? 0 : 1; });
}

void add_weight_decay_faults(Lineup& add) {
  const Hyperparameters settings = add.rule().settings;
  add.misreads("weight decay is ignored",
               [](Rule& r, double&, double) { r.settings.weight_decay = 0; });
  if (add.rule().weight_decay == WeightDecay::coupled) {
    add.misreads("weight decay is applied after momentum, though it is declared coupled",
                 [](Rule& r, double&, double) { r.weight_decay = WeightDecay::decoupled; });
  } else {
    add.misreads("weight decay joins the gradient, though it is declared decoupled",
                 [](Rule& r, double&, double) { r.weight_decay = WeightDecay::coupled; });
  }
  const auto shrinks_by = [](double share) {
    return [=](Coefficients& c, double, double) {
      c.coupled = 0;
      c.shrink = share;
    };
  };
  add.miscomputes("weight decay is not multiplied by the step size",
                  shrinks_by(settings.weight_decay));
  add.misreads(
      "the weight decay is {} times the declared one",
      [](Rule& r, double&, double p) { r.settings.weight_decay *= p; }, 1);
  add.miscomputes("weight decay does not follow the schedule",
                  shrinks_by(settings.step_size * settings.weight_decay));
}

void add_schedule_faults(Lineup& add, double first_wrong) {
  add.misreads("step 1 used the size of step 2: the schedule runs one step ahead",
               [](Rule&, double& k, double) { k += 1; });
  add.misreads("step 2 used the size of step 1: the schedule runs one step behind",
               [](Rule&, double& k, double) { k = std::max(k - 1, 1.0); });
  add.misreads("the schedule is ignored: every step has the size of step 1",
               [](Rule&, double& k, double) { k = 1; });
  add.misreads(
      "the step size stops falling after step {}",
      [](Rule&, double& k, double p) { k = std::min(k, p); }, 0.9 * first_wrong);
  add.misreads(fmt::format("the schedule restarts at step {}", first_wrong),
               [=](Rule&, double& k, double) { k = std::fmod(k - 1, first_wrong - 1) + 1; });
  add.misreads("the schedule advances twice in each step",
               [](Rule&, double& k, double) { k = 2 * k - 1; });
  add.misreads(
      fmt::format("the step size decays with the exponent {{}}, not {}", add.rule().settings.decay),
      [](Rule& r, double&, double p) { r.settings.decay = p; }, add.rule().settings.decay);
}

void add_momentum_faults(Lineup& add, double first_wrong) {
  const Form form = add.rule().form;
  const double momentum = add.rule().settings.momentum;
  const auto becomes = [](Form other) { return [=](Rule& r, double&, double) { r.form = other; }; };
  add.misreads("the momentum is ignored", becomes(Form::sgd));
  if (form == Form::inside || form == Form::outside) {
    add.misreads("this is Nesterov's method, though plain momentum is declared",
                 becomes(form == Form::inside ? Form::nesterov_inside : Form::nesterov_outside));
  } else if (form != Form::divergent) {
    add.misreads("this is plain momentum, though Nesterov's method is declared",
                 becomes(form == Form::nesterov_inside ? Form::inside : Form::outside));
    add.miscomputes("Nesterov's look-ahead has the wrong sign",
                    [](Coefficients& c, double, double) { c.carry = -c.carry; });
  }
  add.miscomputes("the momentum multiplies the gradient instead of the velocity",
                  [](Coefficients& c, double, double) { c.feed *= std::exchange(c.keep, 1); });
  add.miscomputes("the point moves by the velocity from before its update",
                  [](Coefficients& c, double, double) {
                    c.direct -= c.carry * c.feed / c.keep;
                    c.carry /= c.keep;
                  });
  add.miscomputes(
      "the first gradient enters the velocity multiplied by {}",
      [](Coefficients& c, double k, double p) { c.feed *= k == 1 ? p : 1; }, 1);
  add.miscomputes(
      "gradients after the first enter the velocity multiplied by {} (dampening)",
      [](Coefficients& c, double k, double p) { c.feed *= k == 1 ? 1 : p; }, 1);
  add.misreads(
      fmt::format("the momentum is {{}}, not the declared {:.4g}", momentum),
      [](Rule& r, double&, double p) { r.settings.momentum = p; }, momentum);
  add.miscomputes(fmt::format("the velocity is dropped at step {}", first_wrong),
                  [=](Coefficients& c, double k, double) { c.keep *= k == first_wrong ? 0 : 1; });
}

/// Two steps on the same gradient, as one.
void step_twice(Coefficients& c, double /*k*/, double /*p*/) {
  if (c.keep == 0) {
    c.feed *= 2;
    return;
  }
  c.direct = 2 * c.direct - c.carry * c.feed / c.keep;
  c.carry *= 1 + 1 / c.keep;
  c.feed *= 1 + c.keep;
  c.keep *= c.keep;
}

void add_step_faults(Lineup& add) {
  add.miscomputes("the point does not move", [](Coefficients& c, double, double) { c = {}; });
  add.miscomputes("each parameter is stepped twice, which halves the stability limit", step_twice);
  if (const double beta = add.rule().settings.momentum;
      beta > 0 && add.rule().form != Form::divergent) {
    add.miscomputes(
        "each gradient is multiplied by 1 - momentum, so the velocity is an average and not a sum",
        [=](Coefficients& c, double, double) {
          c.feed *= 1 - beta;
          c.direct *= 1 - beta;
        });
  }
  add.miscomputes(
      "the effective step is {} of the declared one",
      [](Coefficients& c, double, double p) {
        c.carry *= p;
        c.direct *= p;
        c.shrink *= p;
      },
      1);
}

}  // namespace

std::vector<Suspect> suspects(const Rule& rule, const Run& run, const Gap& gap) {
  const auto first_wrong = static_cast<double>(gap.step);
  Lineup add(rule);
  if (run.reload_after) {
    add_reload_faults(add, static_cast<double>(*run.reload_after));
  }
  add_step_faults(add);
  if (rule.settings.weight_decay > 0) {
    add_weight_decay_faults(add);
  }
  if (rule.settings.decay > 0) {
    add_schedule_faults(add, first_wrong);
  }
  if (rule.form != Form::sgd) {
    add_momentum_faults(add, first_wrong);
  } else {
    add.miscomputes(
        "there is a momentum of {}, though plain SGD is declared",
        [](Coefficients& c, double, double p) { c.keep = p; }, 0.5);
  }
  add.miscomputes(
      "gradients are clipped at {}",
      [](Coefficients& c, double, double p) { c.clip = std::abs(p); },
      std::abs(run.gradients[gap.step - 1][gap.coordinate]) / 2);
  add.miscomputes(
      "the whole gradient is clipped to the length {}",
      [&run](Coefficients& c, double k, double p) {
        const Point& g = run.gradients[static_cast<std::size_t>(k) - 1];
        const double share = std::min(
            1.0, std::abs(p) / std::sqrt(std::inner_product(g.begin(), g.end(), g.begin(), 0.0)));
        c.feed *= share;
        c.direct *= share;
      },
      1);
  return add.take();
}

}  // namespace sgdcheck::conformance
