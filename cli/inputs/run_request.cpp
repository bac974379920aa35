#include <sgdcheck/cli/inputs/run_request.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <sgdcheck/cli/program/parse_number.hpp>

namespace sgdcheck::cli {
namespace {

using minima::Method;

constexpr std::size_t most_chains_or_steps = 1'000'000'000;
constexpr std::array method_names{"sgd", "momentum", "divergent-momentum"};

// NaN, which meets no rule, unless the text is a finite number.
double number_in(std::string_view text) {
  using Limits = std::numeric_limits<double>;
  return parse_number(text, Limits::lowest(), Limits::max()).value_or(Limits::quiet_NaN());
}

void require(bool is_met, const std::string& rule, const std::string& text) {
  if (!is_met) {
    throw std::invalid_argument(fmt::format("must be {}, not '{}'", rule, text));
  }
}

void set_momentum(minima::RunRequest& request, const std::string& text) {
  const double value = number_in(text);
  if (request.method == Method::momentum) {
    require(0 <= value && value < 1, "at least 0 and below 1", text);
  } else if (request.method == Method::divergent_momentum) {
    require(value > 0, "above 0", text);
  } else {
    require(value == 0, "0 unless the method is momentum or divergent-momentum", text);
  }
  request.momentum = value;
}

void set(minima::RunRequest& request, const std::string& key, const std::string& text) {
  const double value = number_in(text);
  if (key == "method") {
    const auto* found = std::ranges::find(method_names, text);
    require(found != method_names.end(), "sgd, momentum or divergent-momentum", text);
    request.method = static_cast<Method>(found - method_names.begin());
  } else if (key == "momentum") {
    set_momentum(request, text);
  } else if (key == "step_size") {
    require(value > 0, "a number above 0", text);
    request.step_size = value;
  } else if (key == "decay") {
    require(0 <= value && value <= 1, "a number from 0 to 1", text);
    request.decay = value;
  } else {
    (key == "chains" ? request.chains : request.steps) = parse_count(text, most_chains_or_steps);
  }
}

std::string key_of(const Option& option) {
  std::string key = option.name.substr(2);
  std::ranges::replace(key, '-', '_');
  return key;
}

}  // namespace

// The method is first, because the rule for the momentum depends on it.
Options run_options() {
  return {{"--method", "NAME", "sgd (default), momentum or divergent-momentum"},
          {"--momentum", "B", "The method's beta, or its r"},
          {"--step-size", "ETA", "Step n is ETA * n^-ALPHA (default: from the problem)"},
          {"--decay", "ALPHA", "From 0 to 1"},
          {"--chains", "N", "Independent chains (default: from the problem)"},
          {"--steps", "N", "Steps of each chain (default: from the problem)"}};
}

minima::RunRequest read_run_request(const TomlFile& file, const Arguments& arguments) {
  TomlValue table{.items = file.entries(file.root(), "run")};
  std::vector<std::string> keys;
  std::ranges::transform(run_options(), std::back_inserter(keys), key_of);
  file.allow_keys(table, keys);
  // The file's momentum belongs to the file's method.
  if (const TomlValue* method = table.find("method");
      method != nullptr && arguments.value("--method").value_or(method->text) != method->text) {
    std::erase_if(table.items, [](const TomlValue& entry) { return entry.key == "momentum"; });
  }
  minima::RunRequest request;
  for (const Option& option : run_options()) {
    const std::string key = key_of(option);
    const std::optional<std::string> typed = arguments.value(option.name);
    const TomlValue* written = table.find(key);
    if (!typed && written == nullptr) {
      continue;
    }
    try {
      set(request, key, typed ? *typed : written->text);
    } catch (const std::invalid_argument& error) {
      if (typed) {
        throw InputError(option.name + ' ' + error.what());
      }
      file.fail(written->at, fmt::format("'{}' {}.", key, error.what()));
    }
  }
  return request;
}

std::size_t parse_count(const std::string& text, std::size_t most) {
  const double value = number_in(text);
  require(1 <= value && value <= static_cast<double>(most) && value == std::floor(value),
          fmt::format("a whole number from 1 to {}", most), text);
  return static_cast<std::size_t>(value);
}

std::string method_name(Method method) { return method_names.at(static_cast<std::size_t>(method)); }

}  // namespace sgdcheck::cli
