#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace sgdcheck::cli {

/// Where a report goes. A stream is appended to: `-` for standard output, an open descriptor by any
/// name, a pipe or a device. Anything else is a file, whose contents are replaced. Of several
/// ranks, only the first writes.
class Destination {
 public:
  /// Throws if nothing could be written there. Leaves what is there untouched.
  explicit Destination(std::string name);

  /// Throws if this is the file `input`.
  void spare(const std::string& input) const;

  /// Throws on failure, and then leaves a file as it was.
  void write(const std::string& text) const;

  using Append = std::function<void(const std::string&)>;
  /// Likewise for a text too long to hold, which `produce` appends piece by piece.
  void write_pieces(const std::function<void(const Append&)>& produce) const;

  bool is_standard_output() const;
  bool operator==(const Destination& other) const;

 private:
  bool is_stream() const;
  void require_writable() const;
  [[noreturn]] void refuse(const std::system_error& error) const;

  std::string name_;
  std::filesystem::path path_;     // With its links followed.
  std::optional<int> descriptor_;  // Of ours, if one is meant.
};

}  // namespace sgdcheck::cli
