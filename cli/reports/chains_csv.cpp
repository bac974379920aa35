#include <sgdcheck/cli/reports/chains_csv.hpp>

#include <array>
#include <charconv>
#include <cmath>

namespace sgdcheck::cli {

std::string chains_csv(const Samples& ends) {
  std::array<char, 32> digits{};
  std::string text;
  text.reserve(ends.size() * ends.dimension() * digits.size());
  for (std::size_t i = 0; i < ends.size(); ++i) {
    for (std::size_t j = 0; j < ends.dimension(); ++j) {
      const double x = ends.coordinate(j)[i];
      // The sign of a NaN depends on the processor.
      text.append(digits.data(),
                  std::to_chars(digits.begin(), digits.end(), std::isnan(x) ? std::abs(x) : x).ptr);
      text += j + 1 < ends.dimension() ? ',' : '\n';
    }
  }
  return text;
}

}  // namespace sgdcheck::cli
