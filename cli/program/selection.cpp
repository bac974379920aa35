#include <sgdcheck/cli/program/selection.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include <sgdcheck/cli/terminal/text.hpp>
#include <sgdcheck/engine/language/nearest.hpp>

namespace sgdcheck::cli {
namespace {

[[noreturn]] void refuse(const std::string& typed) {
  std::vector<std::string> ids;
  for (const Claim& claim : registry()) {
    ids.push_back(claim.id);
  }
  const std::string hint = typed.starts_with("optimizer/")
                               ? "The laws belong to `sgdcheck optimizer`."
                               : suggestion(typed, ids);
  throw std::invalid_argument(
      fmt::format("there is no claim '{}'. {}{}`sgdcheck list` shows them all.", typed, hint,
                  hint.empty() ? "" : " "));
}

bool matches(const Claim& claim, const std::string& prefix) {
  return !prefix.empty() && claim.id.starts_with(prefix);
}

}  // namespace

Option prefixes_option() {
  return {.name = "ID", .help = "Only the claims whose id starts with an ID", .repeated = true};
}

std::vector<const Claim*> select_claims(const std::vector<std::string>& prefixes) {
  for (const std::string& prefix : prefixes) {
    if (std::ranges::none_of(registry(), [&](const Claim& c) { return matches(c, prefix); })) {
      refuse(prefix);
    }
  }
  std::vector<const Claim*> selected;
  for (const Claim& claim : registry()) {
    if (prefixes.empty() ||
        std::ranges::any_of(prefixes, [&](const std::string& p) { return matches(claim, p); })) {
      selected.push_back(&claim);
    }
  }
  return selected;
}

const Claim& find_claim(const std::string& id) {
  const auto found = std::ranges::find(registry(), id, &Claim::id);
  if (found == registry().end()) {
    refuse(id);
  }
  return *found;
}

std::vector<const Claim*> only(
    std::vector<const Claim*> claims, const std::vector<std::string>& wanted,
    const std::function<std::string(const std::string& name, const std::vector<std::string>& ids)>&
        refusal) {
  std::vector<std::string> ids(claims.size());
  std::ranges::transform(claims, ids.begin(), &Claim::id);
  for (const std::string& name : wanted) {
    if (std::ranges::count(ids, name) == 0) {
      throw std::invalid_argument(printable(refusal(name, ids)));
    }
  }
  std::erase_if(claims, [&](const Claim* claim) {
    return !wanted.empty() && std::ranges::count(wanted, claim->id) == 0;
  });
  return claims;
}

}  // namespace sgdcheck::cli
