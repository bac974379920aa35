#include <sgdcheck/cli/protocol/program_optimizer.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace sgdcheck::cli {
namespace {

using conformance::Method;
using conformance::Precision;
using conformance::WeightDecay;
using nlohmann::json;

static_assert(std::endian::native == std::endian::little, "values travel as they lie in memory");

struct Message {
  explicit Message(Channel& from)
      : channel(from), line(from.read_line()), fields(json::parse(line, nullptr, false)) {
    if (!fields.is_object()) {
      channel.fail("wrote " + excerpt(line) +
                   " to standard output, where a JSON object was due (logs go to standard error),");
    }
  }

  [[noreturn]] void refuse(const std::string& key, const std::string& allowed) const {
    channel.fail(fmt::format("wrote {}, but \"{}\" must be {},", excerpt(line), key, allowed));
  }

  void require(const std::string& key, std::size_t value) const {
    if (!fields.contains(key) || fields[key] != value) {
      refuse(key, std::to_string(value));
    }
  }

  // A null counts as absent.
  template <class T>
  T choice(const std::string& key, const std::vector<std::pair<json, T>>& options,
           std::optional<T> if_absent) const {
    const bool given = fields.contains(key) && !fields[key].is_null();
    if (!given && if_absent) {
      return *if_absent;
    }
    std::string allowed;
    for (const auto& [word, meaning] : options) {
      if (given && fields[key] == word) {
        return meaning;
      }
      allowed += (allowed.empty() ? "" : " or ") + word.dump();
    }
    refuse(key, allowed);
  }

  Channel& channel;
  std::string line;
  json fields;
};

conformance::Declaration read_declaration(Channel& channel) {
  channel.begin("before any request");
  const Message hello(channel);
  hello.require("protocol", 1);
  const std::vector<std::pair<json, bool>> flag{{true, true}, {false, false}};
  return {.method = hello.choice<Method>("method",
                                         {{"sgd", Method::sgd},
                                          {"momentum", Method::momentum},
                                          {"nesterov", Method::nesterov},
                                          {"divergent-momentum", Method::divergent_momentum}},
                                         std::nullopt),
          .precision = hello.choice<Precision>(
              "precision", {{"float64", Precision::float64}, {"float32", Precision::float32}},
              Precision::float64),
          .weight_decay = hello.choice<WeightDecay>(
              "weight_decay",
              {{"coupled", WeightDecay::coupled}, {"decoupled", WeightDecay::decoupled}},
              WeightDecay::none),
          .reload = hello.choice<bool>("reload", flag, false),
          .schedule = hello.choice<bool>("schedule", flag, true)};
}

}  // namespace

ProgramOptimizer::ProgramOptimizer(const std::vector<std::string>& command, double timeout_seconds)
    : channel_(command, timeout_seconds), declaration_(read_declaration(channel_)) {
  channel_.require_silence();
}

std::vector<double> ProgramOptimizer::start(const conformance::Hyperparameters& settings,
                                            std::span<const double> x) {
  size_ = x.size();
  steps_ = 0;
  answer_.resize(std::max(answer_.size(), size_));
  const json request{{"op", "start"},
                     {"size", size_},
                     {"step_size", settings.step_size},
                     {"decay", settings.decay},
                     {"momentum", settings.momentum},
                     {"weight_decay", settings.weight_decay}};
  const std::string line = request.dump();
  return ask("at the request " + line, line, x);
}

std::vector<double> ProgramOptimizer::step(std::span<const double> gradient) {
  return ask(fmt::format("at step {}", ++steps_), R"({"op":"step"})", gradient);
}

std::vector<double> ProgramOptimizer::reload() {
  return ask(fmt::format("at the reload after step {}", steps_), R"({"op":"reload"})", {});
}

std::vector<double> ProgramOptimizer::ask(const std::string& stage, const std::string& request,
                                          std::span<const double> values) {
  channel_.begin(stage);
  channel_.write(request + '\n');
  channel_.write({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
  Message(channel_).require("size", size_);
  channel_.read(reinterpret_cast<char*>(answer_.data()), size_ * sizeof(double));
  channel_.require_silence();
  return {answer_.data(), answer_.data() + size_};
}

}  // namespace sgdcheck::cli
