#include <sgdcheck/cli/program/judging.hpp>
#include <sgdcheck/cli/program/selection.hpp>

namespace sgdcheck::cli {
namespace {

Status audit(const Arguments& arguments) {
  return judge_and_report(select_claims(arguments.values("ID")), arguments,
                          replay_by_audit(arguments.program));
}

const RegisteredCommand command{{
    .name = "audit",
    .summary = "Judge the built-in claims",
    .options = joined({{prefixes_option()}, judging_options()}),
    .examples = {{"", "every claim"},
                 {"pl/ clt/theorem-1", "one paper, and one theorem of the other"},
                 {"--seed random --deep", "look harder, at new cases"},
                 {"--html audit.html", "a page to read"},
                 {"--json audit.json --junit audit.xml", "reports for scripts and for CI"}},
    .run = audit,
}};

}  // namespace
}  // namespace sgdcheck::cli
