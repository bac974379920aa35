#include <fmt/core.h>

#include <algorithm>

#include <sgdcheck/cli/inputs/claims_file.hpp>
#include <sgdcheck/cli/inputs/text_file.hpp>
#include <sgdcheck/cli/program/judging.hpp>
#include <sgdcheck/engine/language/nearest.hpp>

namespace sgdcheck::cli {
namespace {

std::vector<const Claim*> only(const std::vector<FileClaim>& claims,
                               const std::vector<std::string>& wanted) {
  std::vector<std::string> names;
  std::vector<const Claim*> selected;
  for (const auto& [path, claim] : claims) {
    names.push_back(claim.id);
    if (wanted.empty() || std::ranges::count(wanted, claim.id) > 0) {
      selected.push_back(&claim);
    }
  }
  for (const std::string& name : wanted) {
    if (std::ranges::count(names, name) == 0) {
      throw InputError(
          fmt::format("there is no claim '{}'. Did you mean '{}'?", name, nearest(name, names)));
    }
  }
  return selected;
}

Status check(const Arguments& arguments) {
  const std::vector<FileClaim> claims = read_claims_files(arguments.values("FILE"));
  const Replay replay = [&](const Claim& claim, const std::vector<std::string>& options) {
    const std::string& path =
        std::ranges::find(claims, claim.id, [](const FileClaim& c) { return c.claim.id; })->path;
    std::vector<std::string> words{arguments.program, "check",
                                   path.starts_with('-') ? "./" + path : path, "--only", claim.id};
    words.insert(words.end(), options.begin(), options.end());
    return words;
  };
  return judge_and_report(only(claims, arguments.values("--only")), arguments, replay,
                          Origin::claims_file);
}

const RegisteredCommand command{{
    .name = "check",
    .summary = "Judge the claims in your own claims files",
    .options = joined(
        {{{.name = "FILE", .help = "Claims files (TOML)", .required = true, .repeated = true},
          {.name = "--only",
           .value = "NAME",
           .help = "Only the claim of this name; may be repeated",
           .repeated = true}},
         judging_options()}),
    .examples = {{"examples/claims/*.toml", "claims written as formulas"},
                 {"paper.toml --only 'step bound'", "one claim"},
                 {"paper.toml --junit claims.xml", "a gate for CI"}},
    .run = check,
}};

}  // namespace
}  // namespace sgdcheck::cli
