#include <sgdcheck/engine/language/nearest.hpp>

#include <algorithm>
#include <utility>

namespace sgdcheck {
namespace {

// The fewest edits that turn `typed` into some stretch of `name`: the edit distance, with the
// letters before and after the stretch free of charge.
std::size_t edits_to_part(const std::string& typed, const std::string& name) {
  std::vector<std::size_t> row(name.size() + 1, 0);
  for (const char letter : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t substitution = diagonal + (letter == name[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({substitution, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return *std::min_element(row.begin(), row.end());
}

}  // namespace

std::string nearest(const std::string& typed, const std::vector<std::string>& names) {
  const auto rank = [&](const std::string& name) {
    return std::pair(edits_to_part(typed, name), edits_to_part(name, typed));
  };
  return names.empty() ? "" : std::ranges::min(names, {}, rank);
}

std::string suggestion(const std::string& typed, const std::vector<std::string>& names) {
  const std::string name = nearest(typed, names);
  const bool is_close = !name.empty() && 3 * edits_to_part(typed, name) <= typed.size();
  return is_close ? "Did you mean '" + name + "'?" : "";
}

}  // namespace sgdcheck
