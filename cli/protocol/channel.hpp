#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include <sgdcheck/cli/protocol/process_tree.hpp>

namespace sgdcheck::cli {

/// The pipes to a program. No call waits past the deadline. Any failure ends the program and throws
/// Unreachable, with the cause and the end of the program's standard error.
class Channel {
 public:
  Channel(const std::vector<std::string>& command, double timeout_seconds);

  /// Sets a new deadline. `stage` places a failure, such as "at step 3".
  void begin(std::string stage);
  void write(std::string_view bytes);
  /// Without its line end.
  std::string read_line();
  void read(char* bytes, std::size_t count);
  /// Ends the program's input. It must then exit with status 0 and no further output.
  void finish();
  /// `cause` follows "the program".
  [[noreturn]] void fail(const std::string& cause);
  /// Fails if there is output that nobody asked for.
  void require_silence();

 private:
  struct Pipe {
    explicit Pipe(bool we_write);
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe();

    int ours = -1;  // -1 once closed, which poll skips.
    int theirs = -1;
  };

  bool drain(Pipe& pipe, std::string& text);
  bool transfer();
  void wait(const std::string& if_late);
  bool is_late() const;

  double timeout_seconds_;
  std::chrono::steady_clock::time_point begun_;
  std::string stage_;
  std::string_view unsent_;
  std::string received_;
  std::string errors_;
  std::string chunk_;
  Pipe input_{true};
  Pipe output_{false};
  Pipe error_{false};
  ProcessTree processes_;
};

/// The start of a program's output, quoted for a message.
std::string excerpt(const std::string& output);

}  // namespace sgdcheck::cli
