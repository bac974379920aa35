#include <sgdcheck/cli/reports/chains_csv.hpp>

#include <tbb/parallel_for.h>
#include <boost/algorithm/string/join.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <vector>

namespace sgdcheck::cli {
namespace {

std::string rows_of(const Samples& ends, std::size_t first, std::size_t last) {
  std::array<char, 32> digits{};
  std::string text;
  text.reserve((last - first) * ends.dimension() * digits.size());
  for (std::size_t i = first; i < last; ++i) {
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

}  // namespace

std::string chains_csv(const Samples& ends) {
  constexpr std::size_t rows_at_once = 1024;
  std::vector<std::string> parts((ends.size() + rows_at_once - 1) / rows_at_once);
  tbb::parallel_for(std::size_t{0}, parts.size(), [&](std::size_t k) {
    parts[k] = rows_of(ends, k * rows_at_once, std::min((k + 1) * rows_at_once, ends.size()));
  });
  return boost::algorithm::join(parts, "");
}

}  // namespace sgdcheck::cli
