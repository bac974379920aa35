#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <source_location>
#include <string>
#include <utility>
#include <vector>

#include <sgdcheck/cli/program/settings.hpp>
#include <sgdcheck/cli/reports/explanation.hpp>
#include <sgdcheck/properties/conformance/laws.hpp>

// Claims and the optimizer laws as GoogleTest tests.
namespace sgdcheck::gtest {
namespace detail {

/// Throws std::invalid_argument if SGDCHECK_SEED is no seed.
inline Settings settings_from_environment() {
  Settings settings;
  if (const char* seed = std::getenv("SGDCHECK_SEED")) {
    settings.seed = cli::parse_seed("SGDCHECK_SEED", seed);
    std::cout << "seed: " << settings.seed << '\n';
  }
  return settings;
}

inline cli::Replay replay_current_test(std::uint64_t seed) {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  std::vector<std::string> words{
      "env", "SGDCHECK_SEED=" + std::to_string(seed), program_invocation_name,
      std::string("--gtest_filter=") + test.test_suite_name() + '.' + test.name()};
  return [words](const Claim&, const std::vector<std::string>&) { return words; };
}

inline testing::AssertionResult as_expected(const Result& result, const Settings& settings,
                                            const cli::Replay& replay = {}) {
  if (result.as_expected()) {
    return testing::AssertionSuccess();
  }
  const cli::Report report{settings, replay ? replay : replay_current_test(settings.seed), {}, 0};
  return testing::AssertionFailure() << '\n' << cli::explain(result, report);
}

class FunctionTest : public testing::Test {
 public:
  explicit FunctionTest(std::function<void()> body) : body_(std::move(body)) {}
  void TestBody() override { body_(); }

 private:
  std::function<void()> body_;
};

/// The test's name is the id with `_` for punctuation, since filters give `-` a meaning.
inline void add_test(const std::string& suite, std::string id, const std::source_location& place,
                     const std::function<testing::AssertionResult()>& judge) {
  std::replace_if(
      id.begin(), id.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  const auto line = static_cast<int>(place.line());
  const auto body = [=] {
    if (const testing::AssertionResult outcome = judge(); !outcome) {
      ADD_FAILURE_AT(place.file_name(), line) << outcome.message();
    }
  };
  testing::RegisterTest(suite.c_str(), id.c_str(), nullptr, nullptr, place.file_name(), line,
                        [body] { return new FunctionTest(body); });
}

/// Judges one law on a new optimizer. The first law, and any that fails, names the convention.
template <class Adapter>
testing::AssertionResult obeys_law(std::size_t index) {
  const Settings settings = settings_from_environment();
  Adapter optimizer;
  conformance::Laws laws(optimizer);
  testing::AssertionResult outcome =
      as_expected(laws.verify(laws.claims().at(index), settings), settings);
  if (index == 0 || !outcome) {
    std::cout << "convention: " << laws.convention() << '\n';
  }
  return outcome;
}

}  // namespace detail

/// For `EXPECT_TRUE`. A failure explains the result; by default its replay is the current test.
inline testing::AssertionResult has_expected_verdict(const Claim& claim,
                                                     const cli::Replay& replay = {}) {
  const Settings settings = detail::settings_from_environment();
  return detail::as_expected(verify(claim, settings), settings, replay);
}

/// Makes a claim a test: `const ClaimTest name("Suite", {.id = …});` at namespace scope.
struct ClaimTest {
  ClaimTest(const std::string& suite, const Claim& claim,
            const std::source_location& place = std::source_location::current()) {
    detail::add_test(suite, claim.id, place, [claim] { return has_expected_verdict(claim); });
  }
};

/// Makes each law that applies a test: `const LawTests<Adapter> name("Suite");` at namespace scope.
/// One Adapter is built before `main`, for its declaration, and one for each test.
template <std::derived_from<conformance::BlackBox> Adapter>
struct LawTests {
  explicit LawTests(const std::string& suite,
                    const std::source_location& place = std::source_location::current()) {
    try {
      const std::vector<std::string> ids = conformance::Laws::ids(Adapter().declaration());
      for (std::size_t index = 0; index < ids.size(); ++index) {
        detail::add_test(suite, ids[index], place,
                         [index] { return detail::obeys_law<Adapter>(index); });
      }
    } catch (...) {
      // Before `main` this would abort. Inside a test, GoogleTest reports it.
      detail::add_test(suite, "declaration", place,
                       [error = std::current_exception()]() -> testing::AssertionResult {
                         std::rethrow_exception(error);
                       });
    }
  }
};

}  // namespace sgdcheck::gtest
