#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include <sgdcheck/engine/claims/case.hpp>
#include <sgdcheck/engine/evidence/choice.hpp>
#include <sgdcheck/engine/evidence/result.hpp>

namespace sgdcheck {

/// What a draw throws when the case fails a hypothesis.
struct Discarded {};

/// What a check throws at a case that its claim covers and that it cannot afford to evaluate.
struct OutOfReach {};

/// One value of a case.
struct Drawn {
  std::string name;
  Real value;
  std::string option;  ///< Of a pick.
};

/// All that one run of a check drew and noted.
struct CaseRecord {
  Choices choices;
  std::vector<Drawn> values;
  std::map<std::string, bool> required;  ///< From `must_see`: whether this case is one.
  std::vector<Figure> figures;

  /// A hypothesis holds only if sides that are tied are equal.
  bool supposes_equality = false;
  bool has_undefined_hypothesis = false;
};

struct CaseSettings {
  bool deep = false;
  std::size_t samples = 0;
  /// Makes the noise of one look independent of every other's.
  std::uint64_t look = 0;
  /// Options by name, for known cases.
  const NamedValues* named = nullptr;
  /// A required case that is being looked for; any other is discarded as soon as that is known.
  std::string sought;
};

/// A case of numbers, made from choices. Those that are missing come from the chooser or, without
/// one, are the simplest.
class DrawnCase final : public Case {
 public:
  DrawnCase(const Choices& choices, Chooser* chooser, Arithmetic arithmetic, CaseSettings settings)
      : given_(choices),
        chooser_(chooser),
        arithmetic_(arithmetic),
        settings_(std::move(settings)) {}

  Real real(const std::string& name, const Range& range) override;
  int integer(const std::string& name, int low, int high) override;
  std::size_t pick(const std::string& name, const std::vector<std::string>& options) override;
  void given(const Statement& hypothesis) override;
  void must_see(const std::string& name, const Statement& condition) override;
  void report(const std::string& name, double value) override;
  Real number(const Real& constant) const override { return constant.in(arithmetic_); }
  std::size_t samples() const override { return settings_.samples; }
  std::uint64_t noise_seed() override;
  bool deep() const override { return settings_.deep; }

  CaseRecord& record() { return record_; }

 private:
  const Choice& choose(const std::string& name, bool bounded, Choice simplest = {});
  int choose_integer(const std::string& name, int low, int high);

  const Choices& given_;
  Chooser* chooser_;
  Arithmetic arithmetic_;
  CaseSettings settings_;
  CaseRecord record_;
  std::optional<std::uint64_t> noise_seed_;
  std::uint64_t seeds_taken_ = 0;
};

/// The values as a report prints them.
std::vector<Binding> bindings(const std::vector<Drawn>& values);

}  // namespace sgdcheck
