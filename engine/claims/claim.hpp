#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <sgdcheck/engine/claims/case.hpp>
#include <sgdcheck/engine/claims/context.hpp>

namespace sgdcheck {

enum class Evidence : std::uint8_t { solver, exact, numeric, statistical };
enum class Expectation : std::uint8_t { holds, proved, refuted };

/// Draws a case and returns what must be true of it. It never asserts.
using Check = std::function<Statement(Case& draw, Context& use)>;

/// A case by the names of its draws, as a report prints it: {{"mu", "1/2"}, {"d", "2"}}.
using NamedValues = std::map<std::string, std::string>;

struct Source {
  std::string authors;
  std::string place;  ///< Such as "Lemma 3.1".
};

/// A statement of a paper, as data and one check. Written with designated initializers.
struct Claim {
  std::string id;
  Source source;
  std::string statement;
  Evidence evidence = Evidence::exact;
  Expectation expected = Expectation::holds;
  /// Ids of the claims that its proof uses.
  std::vector<std::string> rests_on;
  /// How many cases must meet the hypotheses. A deep run takes more.
  std::size_t cases = 100;
  /// The relative half-width of the band of `near`, by default and in a deep run (0: the same).
  double resolution = 0;
  double deep_resolution = 0;
  /// For a statistical claim: the samples at the first look. Each further look takes four times as
  /// many. Choose it so that the first look usually decides.
  std::size_t samples = 0;
  /// For a numeric claim that doubles could never decide: start in 300 digits.
  bool high_precision = false;
  /// To how many digits the sides of an identity must agree before the precision stops rising.
  int digits = 10;
  /// Regression cases, run after the search. A draw left out takes its simplest value.
  std::vector<NamedValues> known_cases;
  /// For a claim that may be arbitrarily hard: the work of the search that takes over if the solver
  /// has no answer, in the seconds of a typical core. It is counted, not timed.
  double time_limit = 0;
  /// For that search: cases worth trying, given one's values in the order of its draws.
  std::function<std::vector<Vector>(const Vector& values, std::size_t round, std::uint64_t seed)>
      leads;
  Check check;
};

std::string to_string(Evidence evidence);
std::string to_string(Expectation expectation);
std::string to_string(const Source& source);

/// Adds a claim to the registry: `const Registered name{{.id = …}};` at namespace scope.
struct Registered {
  explicit Registered(Claim claim);
};

/// Every registered claim, in natural order of id (lemma-9 before lemma-10).
const std::vector<Claim>& registry();

}  // namespace sgdcheck
