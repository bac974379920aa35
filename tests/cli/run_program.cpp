#include "cli/run_program.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>

#include <sgdcheck/cli/terminal/text.hpp>

namespace sgdcheck::cli {
namespace {

Outcome run_line(const std::string& line) {
  const ScratchFolder folder;
  const std::string command = "(" + line + ") </dev/null >" + shell_command({folder.path("out")}) +
                              " 2>" + shell_command({folder.path("err")});
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), folder.read("out"),
          folder.read("err")};
}

}  // namespace

Outcome run_program(const std::vector<std::string>& arguments) {
  return run_line(shell_command({SGDCHECK_PROGRAM}) + ' ' + shell_command(arguments));
}

Outcome run_in_folder(const ScratchFolder& folder, const std::string& arguments) {
  return run_line(shell_command({"cd", folder.path("")}) + " && " +
                  shell_command({SGDCHECK_PROGRAM}) + ' ' + arguments);
}

Outcome run_script(const ScratchFolder& folder, const std::string& script,
                   const std::string& launcher) {
  const std::string programs = std::filesystem::path(SGDCHECK_PROGRAM).parent_path();
  return run_line(shell_command({"cd", folder.path("")}) + " && PATH=" + shell_command({programs}) +
                  ":$PATH " + launcher + ' ' + shell_command({"sh", "-ec", script}));
}

ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "sgdcheck-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw std::runtime_error("cannot create " + pattern);
  }
  root_ = pattern;
}

ScratchFolder::~ScratchFolder() { std::filesystem::remove_all(root_); }

std::string ScratchFolder::write(const std::string& name, const std::string& text) const {
  std::ofstream(path(name), std::ios::binary) << text;
  return path(name);
}

std::string ScratchFolder::read(const std::string& name) const {
  std::ifstream file(path(name), std::ios::binary);
  if (!file) {
    throw std::runtime_error("cannot read " + path(name));
  }
  return {std::istreambuf_iterator<char>(file), {}};
}

std::vector<std::string> ScratchFolder::names() const {
  std::vector<std::string> found;
  for (const auto& entry : std::filesystem::directory_iterator(root_)) {
    found.push_back(entry.path().filename());
  }
  return found;
}

}  // namespace sgdcheck::cli
