#include <sgdcheck/properties/mutants/mutants.hpp>

namespace sgdcheck {

const std::map<std::string, std::string>& excuses() {
  static const std::map<std::string, std::string> reasons{};
  return reasons;
}

}  // namespace sgdcheck
