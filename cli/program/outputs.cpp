#include <sgdcheck/cli/program/outputs.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace sgdcheck::cli {

Option json_option() { return {"--json", "FILE", "Write JSON (- is standard output)"}; }
Option junit_option() { return {"--junit", "FILE", "Write JUnit XML (- is standard output)"}; }
Option html_option() { return {"--html", "FILE", "Write a web page (- is standard output)"}; }

Outputs::Outputs(const Arguments& arguments) {
  for (const Option& format : {json_option(), junit_option(), html_option()}) {
    if (const auto name = arguments.value(format.name)) {
      const Destination destination(*name);
      for (const auto& [other, taken] : by_option_) {
        if (taken == destination) {
          throw std::invalid_argument(
              fmt::format("{} and {} cannot both write to '{}'", other, format.name, *name));
        }
      }
      by_option_.emplace(format.name, destination);
    }
  }
  for (const auto& [name, values] : arguments.given) {
    if (!name.starts_with("--")) {
      std::ranges::for_each(values, [this](const std::string& input) { spare(input); });
    }
  }
}

void Outputs::spare(const std::string& input) const {
  for (const auto& [option, destination] : by_option_) {
    destination.spare(input);
  }
}

bool Outputs::takes_standard_output() const {
  return std::ranges::any_of(by_option_,
                             [](const auto& entry) { return entry.second.is_standard_output(); });
}

void Outputs::print(const std::string& text) const {
  if (!takes_standard_output()) {
    Destination("-").write(text);
  }
}

void Outputs::write(const Option& format, const std::string& text) const {
  if (const auto found = by_option_.find(format.name); found != by_option_.end()) {
    found->second.write(text);
  }
}

}  // namespace sgdcheck::cli
