#include <fmt/core.h>

#include <stdexcept>

#include <sgdcheck/cli/plots/rates.hpp>
#include <sgdcheck/cli/program/outputs.hpp>
#include <sgdcheck/cli/reports/constants.hpp>
#include <sgdcheck/cli/terminal/text.hpp>
#include <sgdcheck/engine/evidence/verify.hpp>

namespace sgdcheck::cli {
namespace {

// Within this length, every result is short enough to stay an exact fraction.
constexpr std::size_t longest_fraction = 1000;

std::optional<Real> number(const Arguments& arguments, const std::string& option) {
  const std::optional<std::string> text = arguments.value(option);
  if (!text) {
    return std::nullopt;
  }
  try {
    Real value = Real::parse(*text);
    if (to_string(value).size() > longest_fraction) {
      throw std::invalid_argument(fmt::format(
          "written out as a fraction, it may have at most {} characters", longest_fraction));
    }
    return value;
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(
        fmt::format("{} cannot be '{}': {}", option, printable(*text), error.what()));
  }
}

Status constants(const Arguments& arguments) {
  const Tuning values =
      tuning(number(arguments, "--mu").value(), number(arguments, "--L").value(),
             number(arguments, "--sigma").value_or(0), number(arguments, "--gamma"));
  const Outputs outputs(arguments);
  outputs.print(constants_text(values, Style::of(stdout)));
  outputs.write(json_option(), constants_json(values));
  if (outputs.wants(html_option())) {
    outputs.write(html_option(), constants_html(values, rate_plots(values, Settings().seed)));
  }
  return Status::as_expected;
}

const RegisteredCommand command{{
    .name = "constants",
    .summary = "Give the step limit, the best step and the rates for your constants, exactly",
    .options = {{"--mu", "M", "PL constant, above 0, such as 0.1, 1e-3 or 1/3", true},
                {"--L", "L", "Smoothness constant, at least mu", true},
                {"--sigma", "S", "Noise constant: E|noise|^2 <= sigma*(f - min f) (default 0)"},
                {"--gamma", "G", "A step size, above 0, at which to give the rates"},
                json_option(),
                html_option()},
    .examples = {{"--mu 1 --L 4 --sigma 2", "the best step size and its rate"},
                 {"--mu 0.1 --L 2 --gamma 1/3", "the rates at your own step size"}},
    .run = constants,
}};

}  // namespace
}  // namespace sgdcheck::cli
