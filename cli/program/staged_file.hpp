#pragma once

#include <filesystem>
#include <string_view>

#include <sgdcheck/cli/program/descriptor.hpp>

namespace sgdcheck::cli {

/// The new contents of a regular file. Until `commit` they wait in a file without a name, so a run
/// that fails or is killed changes nothing. Failures throw std::system_error.
class StagedFile {
 public:
  /// `target` need not exist, and is not a symbolic link.
  explicit StagedFile(std::filesystem::path target);

  void append(std::string_view bytes) const { contents_.write(bytes); }

  /// Changes the target's contents and nothing else of it: in one step, by renaming, where that is
  /// possible, and otherwise in place. Ctrl-C waits for it, and a full disk leaves the old
  /// contents.
  void commit() const;

 private:
  std::filesystem::path target_;
  Descriptor contents_;
};

}  // namespace sgdcheck::cli
