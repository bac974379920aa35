#pragma once

#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <sgdcheck/engine/evidence/verify.hpp>

// Breaking the pieces that claims use, to see which claims notice.
namespace sgdcheck {

struct Mutant {
  std::string piece;
  std::string name;    ///< The piece and the change.
  Context context;     ///< In which the piece is broken.
  std::string detail;  ///< The broken formula; may be empty.
  std::string excuse;  ///< Why it may survive; empty if it may not.

  template <class Piece>
  static Mutant of(const std::string& piece, const std::string& change,
                   std::function<Piece(Piece)> apply_change) {
    return {piece, piece + ": " + change, Context::replacing(piece, std::move(apply_change))};
  }
};

/// A claim's unbroken run, and the pieces that it used.
struct Baseline {
  Result result;
  std::set<std::string> pieces;
};

std::vector<Baseline> run_baselines(const std::vector<const Claim*>& claims,
                                    const Settings& settings,
                                    const std::function<void()>& on_result);

struct Fate {
  const Mutant* mutant = nullptr;
  /// The claims whose verdict turned, from holding to refuted or back. `inconclusive` is no kill.
  std::vector<const Claim*> killed_by;
  std::size_t claims_run = 0;
  double seconds = 0;

  bool is_unexcused_survivor() const { return killed_by.empty() && mutant->excuse.empty(); }
};

/// Runs the claims that use the broken piece, cheapest kind first, and unless `exhaustive` stops at
/// the first kill. Mutants run in parallel; `on_fate` may be called from any thread.
std::vector<Fate> try_mutants(const std::vector<Mutant>& mutants,
                              const std::vector<Baseline>& baselines, const Settings& settings,
                              bool exhaustive, const std::function<void()>& on_fate);

}  // namespace sgdcheck
