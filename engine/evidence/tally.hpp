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

  explicit Tally(bool keeps_extent = false) : keeps_extent_(keeps_extent) {}

  void add(const Trial& trial);
  const std::vector<Closest>& closest() const { return closest_; }
  /// The name of a required case that no trial has met; empty if there is none.
  std::string unmet() const;
  /// A required case or a part that no trial has reached; empty if there is none.
  std::string unseen() const;
  /// The least and the greatest value of the first draws, such as "n from 1 to 300".
  std::string extent() const;
  /// Fills in the tightness, digits, measurements and figures.
  void report(const Subject& subject, Result& result) const;

 private:
  struct Extent {
    std::string name;
    Real least;
    Real greatest;
  };

  void add_values(const std::vector<Drawn>& values);
  void add_measurement(const std::string& part, const Statement& relation,
                       const Standard& standard);

  bool keeps_extent_;
  std::map<std::string, bool> required_;
  std::map<std::string, bool> reached_;
  std::vector<Closest> closest_;
  std::vector<Measurement> measurements_;
  std::vector<double> deviations_;
  std::vector<Figure> figures_;
  std::vector<Extent> extents_;
  std::optional<int> digits_;
};

}  // namespace sgdcheck
