#include <fmt/core.h>

#include <algorithm>

#include <sgdcheck/cli/inputs/claims_file.hpp>
#include <sgdcheck/cli/inputs/text_file.hpp>
#include <sgdcheck/cli/program/judging.hpp>
#include <sgdcheck/cli/program/selection.hpp>
#include <sgdcheck/engine/language/nearest.hpp>

namespace sgdcheck::cli {
namespace {

std::vector<const Claim*> selected_claims(const std::vector<FileClaim>& claims,
                                          const Arguments& arguments) {
  std::vector<const Claim*> all(claims.size());
  std::ranges::transform(claims, all.begin(), [](const FileClaim& read) { return &read.claim; });
  return only(all, arguments.values("--only"), [](const auto& name, const auto& names) {
    return fmt::format("there is no claim '{}'. Did you mean '{}'?", name, nearest(name, names));
  });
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
  return judge_and_report(selected_claims(claims, arguments), arguments, replay,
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
