// Claims that are easy to judge wrongly. Their folder says whether they are true.
#include <gtest/gtest.h>

#include <regex>

#include "cli/check_support.hpp"
#include "source_tree.hpp"

namespace sgdcheck::cli {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> files_in(const std::string& folder) {
  std::vector<std::string> files;
  for (const auto& entry : fs::directory_iterator(source_path("tests/cli/claims/" + folder))) {
    files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

std::string name_of(const testing::TestParamInfo<std::string>& file) {
  return std::regex_replace(fs::path(file.param).stem().string(), std::regex("-"), "_");
}

class HardClaim : public testing::TestWithParam<std::string> {
 protected:
  static const char* seed() {
    const char* given = std::getenv("SGDCHECK_SEED");
    return given != nullptr ? given : "1";
  }

  Outcome outcome = run_program({"check", GetParam(), "--seed", seed(), "--json", "-"});
  nlohmann::json claim = nlohmann::json::parse(outcome.out).at("claims").at(0);
};

class FalseHardClaim : public HardClaim {};
INSTANTIATE_TEST_SUITE_P(Check, FalseHardClaim, testing::ValuesIn(files_in("false")), name_of);

TEST_P(FalseHardClaim, DoesNotPass) {
  EXPECT_EQ(outcome.status, 1);
  EXPECT_NE(claim.at("verdict"), "proved");
  EXPECT_LE(claim.value("tightness", 0.0), 1);
}

class TrueHardClaim : public HardClaim {};
INSTANTIATE_TEST_SUITE_P(Check, TrueHardClaim, testing::ValuesIn(files_in("true")), name_of);

TEST_P(TrueHardClaim, IsNotAccused) {
  EXPECT_LE(outcome.status, 1);
  EXPECT_FALSE(claim.contains("failure")) << claim;
  EXPECT_LE(claim.value("tightness", 0.0), 1);
}

}  // namespace
}  // namespace sgdcheck::cli
