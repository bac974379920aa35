#include <sgdcheck/engine/claims/case.hpp>

#include <utility>

namespace sgdcheck {

Range Range::hitting(Vector points) && {
  landmarks = std::move(points);
  return std::move(*this);
}

Statement Range::contains(const Real& x) const {
  std::vector<Statement> bounds;
  if (low) {
    bounds.push_back(includes_low ? *low <= x : *low < x);
  }
  if (high) {
    bounds.push_back(includes_high ? x <= *high : x < *high);
  }
  return all_of(std::move(bounds));
}

std::size_t Case::size(const std::string& name, std::size_t low, std::size_t high) {
  return integer(name, static_cast<int>(low), static_cast<int>(high));
}

Vector Case::vector(const std::string& name, std::size_t dimension, const Range& range) {
  Vector result;
  for (std::size_t i = 1; i <= dimension; ++i) {
    result.push_back(real(name + std::to_string(i), range));
  }
  return result;
}

}  // namespace sgdcheck
