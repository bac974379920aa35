#include <sgdcheck/properties/mutants/mutants.hpp>

#include <utility>

#include <sgdcheck/engine/mutation/formula_mutants.hpp>
#include <sgdcheck/fixtures/formulas.hpp>
#include <sgdcheck/fixtures/laws.hpp>
#include <sgdcheck/optimizers/optimizer.hpp>

namespace sgdcheck {
namespace {

/// What an update rule is given.
struct StepInputs {
  std::span<Real> state;
  Real g;
  Real eta;
  Real momentum;
};

/// Changes what the rule is given in each step, with `extra_slots` more memory that it cannot see.
Mutant tampered(const std::string& method, const std::string& change,
                const std::function<void(StepInputs&)>& tamper, std::size_t extra_slots = 0) {
  return Mutant::of<Optimizer>(method, change, [=](Optimizer optimizer) {
    optimizer.slots += extra_slots;
    optimizer.rule = [=, rule = optimizer.rule](std::span<Real> state, const Real& g,
                                                const Real& eta, const Real& momentum) {
      StepInputs in{state, g, eta, momentum};
      tamper(in);
      rule(state.first(state.size() - extra_slots), in.g, in.eta, in.momentum);
    };
    return optimizer;
  });
}

void add_optimizer_mutants(const Optimizer& reference, std::vector<Mutant>& mutants) {
  const std::string& name = reference.name;
  mutants.insert(
      mutants.end(),
      {tampered(name, "the step 2% larger", [](StepInputs& in) { in.eta *= ratio(51, 50); }),
       tampered(name, "the step 2% smaller", [](StepInputs& in) { in.eta *= ratio(49, 50); }),
       tampered(name, "the gradient negated", [](StepInputs& in) { in.g = -in.g; }),
       tampered(
           name, "the gradient of the step before",
           [](StepInputs& in) { std::swap(in.g, in.state.back()); }, 1),
       Mutant::of<Optimizer>(name, "the schedule one step ahead", [](Optimizer optimizer) {
         optimizer.schedule.offset += 1;
         return optimizer;
       })});
  if (reference.slots > 0) {
    mutants.insert(
        mutants.end(),
        {tampered(name, "the momentum negated", [](StepInputs& in) { in.momentum = -in.momentum; }),
         tampered(name, "the momentum 2% smaller",
                  [](StepInputs& in) { in.momentum *= ratio(49, 50); }),
         tampered(name, "the momentum squared",
                  [](StepInputs& in) { in.momentum = square(in.momentum); }),
         tampered(name, "the velocity negated", [](StepInputs& in) { in.state[1] = -in.state[1]; }),
         tampered(name, "the velocity never stored", [](StepInputs& in) { in.state[1] = 0; })});
  }
}

// Exact claims kill any fault in a finite law at once, so the normal law is broken on its own: only
// a statistical claim can notice that.
void add_noise_mutants(bool normal, std::vector<Mutant>& mutants) {
  const auto affine = [&](const std::string& change, const Real& factor, const Real& shift) {
    mutants.push_back(
        Mutant::of<Law>("noise", (normal ? "normal, " : "finite, ") + change, [=](Law law) {
          if (law.deviation.is(0) != normal) {
            const Real size = normal ? law.deviation : abs(law.atoms[0].value);
            for (Weighted<Real>& atom : law.atoms) {
              atom.value = factor * atom.value + shift * size;
            }
            law.deviation = normal ? factor * law.deviation : 0;
          }
          return law;
        }));
  };
  affine("the variance 10% larger", ratio(21, 20), 0);
  affine("the variance 10% smaller", ratio(19, 20), 0);
  affine("a bias of 2% of its size", 1, ratio(1, 50));
}

}  // namespace

std::vector<Mutant> all_mutants() {
  std::vector<Mutant> mutants;
  const Schedule any = constant_step(1);
  for (const Optimizer& optimizer :
       {sgd(any), momentum_sgd(any, 0), divergent_momentum_sgd(any, 1)}) {
    add_optimizer_mutants(optimizer, mutants);
  }
  add_noise_mutants(false, mutants);
  add_noise_mutants(true, mutants);
  mutants.push_back(
      Mutant::of<Streams>(Streams().name, "the same draws in every chain", [](Streams streams) {
        streams.shared = true;
        return streams;
      }));
  for (const RealFormula& formula : all_formulas()) {
    const std::vector<Mutant> more = formula_mutants(formula);
    mutants.insert(mutants.end(), more.begin(), more.end());
  }
  return mutants;
}

}  // namespace sgdcheck
