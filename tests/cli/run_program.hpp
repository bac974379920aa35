#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sgdcheck::cli {

struct Outcome {
  int status;  ///< As a shell gives it: 128 and the number of a signal that ended the program.
  std::string out;
  std::string err;
};

/// Runs the built program to its end, with no input and no terminal.
Outcome run_program(const std::vector<std::string>& arguments);

/// A fresh folder that is removed with its contents.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string path(const std::string& name) const { return root_ / name; }
  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const;
  std::vector<std::string> names() const;

 private:
  std::filesystem::path root_;
};

/// Runs the program in the folder, with arguments as they are typed into a shell.
Outcome run_in_folder(const ScratchFolder& folder, const std::string& arguments);

/// Runs a shell script in the folder, with the program on its PATH. `launcher` starts the shell.
Outcome run_script(const ScratchFolder& folder, const std::string& script,
                   const std::string& launcher = "");

}  // namespace sgdcheck::cli
