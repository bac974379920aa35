#pragma once

#include <map>
#include <string>

#include <sgdcheck/cli/program/command.hpp>
#include <sgdcheck/cli/program/destination.hpp>

namespace sgdcheck::cli {

Option json_option();
Option junit_option();
Option html_option();

/// The destinations of a command's reports. Make it before the work starts.
class Outputs {
 public:
  /// Throws if a report could not be written, or if two go to the same place.
  explicit Outputs(const Arguments& arguments);

  /// Throws if a report would replace this input. Those on the command line are spared anyway.
  void spare(const std::string& input) const;

  /// Whether a report goes to standard output, which then carries nothing else.
  bool takes_standard_output() const;
  /// Whether the user asked for the report of this option.
  bool wants(const Option& format) const { return by_option_.contains(format.name); }
  /// Shows text to the user, unless a report takes standard output.
  void print(const std::string& text) const;
  /// Writes the report of this option, if the user asked for it.
  void write(const Option& format, const std::string& text) const;

 private:
  std::map<std::string, Destination> by_option_;
};

}  // namespace sgdcheck::cli
