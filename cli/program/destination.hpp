#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace sgdcheck::cli {

/// Where a report goes: a file, or standard output for `-`. Of several ranks, only the first
/// writes.
class Destination {
 public:
  /// Throws if nothing could be written there. Leaves what is there untouched.
  explicit Destination(std::string name);

  /// Throws if this is the file `input`.
  void spare(const std::string& input) const;

  /// Replaces a file in one step, so that it is never seen in part. Throws on failure.
  void write(const std::string& text) const;

  using Append = std::function<void(const std::string&)>;
  /// Likewise for a text too long to hold, which `produce` appends piece by piece.
  void write_pieces(const std::function<void(const Append&)>& produce) const;

  bool is_standard_output() const { return path_.empty(); }
  bool operator==(const Destination& other) const { return path_ == other.path_; }

 private:
  std::string name_;
  std::filesystem::path path_;
};

}  // namespace sgdcheck::cli
