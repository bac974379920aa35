#include <sgdcheck/engine/claims/claim.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace sgdcheck {
namespace {

std::vector<Claim>& claims() {
  static std::vector<Claim> registered;
  return registered;
}

}  // namespace

std::string to_string(Evidence evidence) {
  static constexpr std::array names{"solver", "exact", "numeric", "statistical"};
  return names.at(static_cast<std::size_t>(evidence));
}

std::string to_string(Expectation expectation) {
  static constexpr std::array names{"holds", "proved", "refuted"};
  return names.at(static_cast<std::size_t>(expectation));
}

std::string to_string(const Source& source) {
  return source.place.empty() ? source.authors : source.authors + ", " + source.place;
}

Registered::Registered(Claim claim) {
  const auto place = std::partition_point(
      claims().begin(), claims().end(),
      [&](const Claim& other) { return strverscmp(other.id.c_str(), claim.id.c_str()) < 0; });
  claims().insert(place, std::move(claim));
}

const std::vector<Claim>& registry() { return claims(); }

}  // namespace sgdcheck
