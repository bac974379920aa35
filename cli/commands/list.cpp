#include <sgdcheck/cli/program/outputs.hpp>
#include <sgdcheck/cli/program/selection.hpp>
#include <sgdcheck/cli/reports/json.hpp>
#include <sgdcheck/cli/terminal/layout.hpp>

namespace sgdcheck::cli {
namespace {

Status list(const Arguments& arguments) {
  const std::vector<const Claim*> claims = select_claims(arguments.values("ID"));
  const Outputs outputs(arguments);
  std::vector<Row> rows;
  rows.reserve(claims.size());
  for (const Claim* claim : claims) {
    rows.push_back({{{claim->id},
                     {to_string(claim->expected)},
                     {to_string(claim->evidence)},
                     {to_string(claim->source)}}});
  }
  outputs.print(
      table({{"claim"}, {"expected"}, {"evidence"}, {"source"}}, rows, Style::of(stdout)));
  outputs.write(json_option(), claims_json(claims));
  return Status::as_expected;
}

const RegisteredCommand command{{
    .name = "list",
    .summary = "List the built-in claims",
    .options = {prefixes_option(), json_option()},
    .examples = {{"clt/", "the claims of one paper"}, {"--json -", "every claim, for a script"}},
    .run = list,
}};

}  // namespace
}  // namespace sgdcheck::cli
