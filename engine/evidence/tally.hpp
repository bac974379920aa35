#pragma once

#include <map>
#include <string>
#include <vector>

#include <sgdcheck/engine/evidence/trial.hpp>

namespace sgdcheck {

/// What the cases that held have shown: which parts they reached, and how close they came.
class Tally {
 public:
  /// The case that brought a part's inequality closest to failing.
  struct Closest {
    std::string part;
    /// The ratio of the sides if both are positive, else minus their difference.
    double score;
    Trial trial;
  };

  void add(const Trial& trial);
  const std::vector<Closest>& closest() const { return closest_; }
  /// The name of a required case that no trial has met; empty if there is none.
  std::string unmet() const;
  /// A required case or a part that no trial has reached; empty if there is none.
  std::string unseen() const;
  /// Fills in the tightness, measurements and figures.
  void report(const Subject& subject, Result& result) const;

 private:
  void add_measurement(const std::string& part, const Statement& relation,
                       const Standard& standard);

  std::map<std::string, bool> required_;
  std::map<std::string, bool> reached_;
  std::vector<Closest> closest_;
  std::vector<Measurement> measurements_;
  std::vector<double> deviations_;
  std::vector<Figure> figures_;
};

}  // namespace sgdcheck
