#include <sgdcheck/cli/program/settings.hpp>

#include <fmt/core.h>
#include <tbb/global_control.h>

#include <limits>
#include <random>
#include <stdexcept>

#include <sgdcheck/cli/program/parse_number.hpp>
#include <sgdcheck/optimizers/ensemble/ranks.hpp>

namespace sgdcheck::cli {
namespace {

constexpr std::size_t most_threads = 1024;

template <class Number>
Number parse(const std::string& origin, const std::string& text, Number low, Number high,
             const std::string& rule) {
  const std::optional<Number> number = parse_number(text, low, high);
  if (!number) {
    throw std::invalid_argument(fmt::format("{} must be {}, not '{}'", origin, rule, text));
  }
  return *number;
}

}  // namespace

Option seed_option() {
  return {"--seed", "N|random",
          fmt::format("Seed of all random draws (default {})", Settings().seed)};
}

Option threads_option() {
  return {"--threads", "N", "Most threads to use (default: one per core)"};
}

Options settings_options() {
  const Settings defaults;
  return {seed_option(),
          threads_option(),
          {"--deep", "", "More cases and a finer resolution"},
          {"--false-alarm", "P",
           fmt::format("Chance that sampling misleads a whole run (default {})",
                       defaults.false_alarm)}};
}

std::uint64_t parse_seed(const std::string& origin, const std::string& text) {
  if (text == "random") {
    return std::random_device()();  // 32 bits, which every reader of JSON keeps exactly.
  }
  return parse<std::uint64_t>(origin, text, 0, std::numeric_limits<std::uint64_t>::max(),
                              "'random' or a whole number from 0 to 2^64 - 1");
}

Settings read_settings(const Arguments& arguments) {
  Settings settings{.deep = arguments.has("--deep")};
  if (const auto text = arguments.value("--false-alarm")) {
    settings.false_alarm = parse("--false-alarm", *text, 1e-100, 0.5, "from 1e-100 to 0.5");
  }
  if (const auto text = arguments.value("--seed")) {
    settings.seed = parse_seed("--seed", *text);
    if (*text == "random") {
      settings.seed = ranks().first_value(settings.seed);
      fmt::print(stderr, "sgdcheck: the seed is {}\n", settings.seed);
    }
  }
  return settings;
}

Status with_thread_limit(const Arguments& arguments,
                         const std::function<Status(const Arguments&)>& work) {
  std::optional<tbb::global_control> limit;
  if (const auto text = arguments.value("--threads")) {
    limit.emplace(tbb::global_control::max_allowed_parallelism,
                  parse<std::size_t>("--threads", *text, 1, most_threads,
                                     fmt::format("a whole number from 1 to {}", most_threads)));
  }
  return work(arguments);
}

}  // namespace sgdcheck::cli
