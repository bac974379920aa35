// The commands and links that the docs show work.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <regex>
#include <sstream>

#include "cli/run_program.hpp"
#include "source_tree.hpp"

namespace sgdcheck::cli {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> pages() {
  std::vector<std::string> names{"README.md"};
  for (const fs::directory_entry& entry : fs::directory_iterator(source_path("docs"))) {
    if (entry.path().extension() == ".md") {
      names.push_back("docs/" + entry.path().filename().string());
    }
  }
  std::ranges::sort(names);
  return names;
}

struct Shown {
  std::string arguments;
  int status;
};

/// The calls in shell blocks, and those of `scripts/run` in the text that have no placeholder.
std::vector<Shown> commands_in(const std::string& text) {
  const std::regex in_block("(?:sgdcheck|(?:sgdcheck/)?scripts/run) ([^#]*?) *(?:#.*)?");
  const std::regex in_text("`scripts/run ([^`A-Z]*)`( exits with status 1)?");
  std::vector<Shown> commands;
  std::istringstream lines(text);
  bool is_shell = false;
  for (std::string line; std::getline(lines, line);) {
    std::smatch match;
    if (line.starts_with("```")) {
      is_shell = line == "```sh";
    } else if (is_shell && std::regex_match(line, match, in_block)) {
      commands.push_back({match[1], 0});
    } else if (std::regex_search(line, match, in_text)) {
      commands.push_back({match[1], match[2].matched ? 1 : 0});
    }
  }
  return commands;
}

/// Saves each block that the page introduces with "as `NAME`:".
void save_files(const std::string& text, const ScratchFolder& folder) {
  const std::regex introduction("as `([\\w.]+)`:\n\n```\\w+\n");
  for (std::sregex_iterator match(text.begin(), text.end(), introduction), end; match != end;
       ++match) {
    const std::string rest = match->suffix();
    folder.write((*match)[1], rest.substr(0, rest.find("```")));
  }
}

class Page : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Docs, Page, testing::ValuesIn(pages()), [](const auto& page) {
  return std::regex_replace(fs::path(page.param).stem().string(), std::regex("-"), "_");
});

TEST_P(Page, ShowsCommandsThatWork) {
  const std::string text = source_text(GetParam());
  const ScratchFolder folder;
  fs::create_directory_symlink(source_path("examples"), folder.path("examples"));
  fs::create_directory_symlink(source_path("examples/claims"), folder.path("claims"));
  save_files(text, folder);
  for (const auto& [arguments, status] : commands_in(text)) {
    // CI runs the whole of `mutate` itself, and the real optimizers have tests of their own.
    if (arguments != "mutate" && !arguments.starts_with("optimizer")) {
      const Outcome outcome = run_in_folder(folder, arguments);
      EXPECT_EQ(outcome.status, status) << arguments << '\n' << outcome.out << outcome.err;
    }
  }
}

TEST_P(Page, LinksToFilesThatExist) {
  const std::string text = source_text(GetParam());
  const std::regex link(R"(\]\(([\w./-]+)(#[\w-]*)?\))");
  for (std::sregex_iterator match(text.begin(), text.end(), link), end; match != end; ++match) {
    EXPECT_TRUE(fs::exists(source_path(GetParam()).parent_path() / match->str(1))) << match->str(1);
  }
}

}  // namespace
}  // namespace sgdcheck::cli
