#include <sgdcheck/cli/protocol/channel.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#include <sgdcheck/cli/terminal/text.hpp>
#include <sgdcheck/properties/conformance/black_box.hpp>

namespace sgdcheck::cli {
namespace {

constexpr int pipe_bytes = 1 << 20;  // Linux's default limit for users.
constexpr std::size_t longest_line = 1 << 16;
constexpr std::size_t most_unread = 1 << 28;
constexpr std::size_t error_bytes_kept = 2000;
constexpr int tick_milliseconds = 20;  // How soon an exit or a signal is noticed.

void close_once(int& descriptor) {
  if (descriptor >= 0) {
    close(std::exchange(descriptor, -1));
  }
}

std::string describe_exit(int status) {
  return WIFEXITED(status) ? fmt::format("exited with status {}", WEXITSTATUS(status))
                           : fmt::format("was killed by signal {} ({})", WTERMSIG(status),
                                         strsignal(WTERMSIG(status)));
}

}  // namespace

std::string excerpt(const std::string& output) {
  constexpr std::size_t longest = 120;
  const std::string line = output.substr(0, output.find('\n'));
  return "'" + printable(line.substr(0, longest)) + (line.size() > longest ? "...'" : "'");
}

Channel::Pipe::Pipe(bool we_write) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  }
  ours = ends[we_write ? 1 : 0];
  theirs = ends[we_write ? 0 : 1];
  fcntl(ours, F_SETFL, O_NONBLOCK);
  fcntl(ours, F_SETPIPE_SZ, pipe_bytes);  // If refused, only slower.
}

Channel::Pipe::~Pipe() {
  close_once(ours);
  close_once(theirs);
}

Channel::Channel(const std::vector<std::string>& command, double timeout_seconds)
    : timeout_seconds_(timeout_seconds), chunk_(pipe_bytes, '\0') {
  processes_.start(command, {input_.theirs, output_.theirs, error_.theirs});
  for (Pipe* pipe : {&input_, &output_, &error_}) {
    close_once(pipe->theirs);
  }
}

void Channel::begin(std::string stage) {
  stage_ = std::move(stage);
  begun_ = std::chrono::steady_clock::now();
}

bool Channel::is_late() const {
  return std::chrono::steady_clock::now() - begun_ >
         std::chrono::duration<double>(timeout_seconds_);
}

bool Channel::drain(Pipe& pipe, std::string& text) {
  const ssize_t count = ::read(pipe.ours, chunk_.data(), chunk_.size());
  if (count > 0) {
    text.append(chunk_.data(), count);
  } else if (count == 0) {
    close_once(pipe.ours);
  }
  return count > 0;
}

// Serves all three pipes, so that the program never blocks on one while we wait on another.
// Returns whether its input or output moved.
bool Channel::transfer() {
  std::array<pollfd, 3> pipes{{{unsent_.empty() ? -1 : input_.ours, POLLOUT},
                               {output_.ours, POLLIN},
                               {error_.ours, POLLIN}}};
  poll(pipes.data(), pipes.size(), tick_milliseconds);
  bool moved = pipes[1].revents != 0 && drain(output_, received_);
  if (pipes[0].revents != 0) {
    const ssize_t count = ::write(input_.ours, unsent_.data(), unsent_.size());
    if (count > 0) {
      unsent_.remove_prefix(count);
      moved = true;
    } else if (errno == EPIPE) {
      close_once(input_.ours);
    }
  }
  if (pipes[2].revents != 0 && drain(error_, errors_) && errors_.size() > 2 * error_bytes_kept) {
    errors_.erase(0, errors_.size() - 2 * error_bytes_kept);
  }
  return moved;
}

void Channel::wait(const std::string& if_late) {
  const std::optional<int> status = processes_.status();  // First, so that no last words are lost.
  if (!transfer() && status) {
    fail(describe_exit(*status));
  }
  if (is_late()) {
    fail(fmt::format("{} within {:g} s (--timeout)", if_late, timeout_seconds_));
  }
}

void Channel::write(std::string_view bytes) {
  for (unsent_ = bytes; !unsent_.empty();) {
    wait("did not read the whole request");
    if (received_.size() > most_unread) {
      require_silence();
    }
  }
}

std::string Channel::read_line() {
  while (received_.find('\n') == std::string::npos && received_.size() <= longest_line) {
    wait(received_.empty() ? "did not write and flush a line"
                           : "did not end the line " + excerpt(received_));
  }
  const std::size_t length = received_.find('\n');
  if (length > longest_line) {
    fail(fmt::format("wrote a line of over {} bytes, {},", longest_line, excerpt(received_)));
  }
  std::string line = received_.substr(0, length);
  received_.erase(0, length + 1);
  return line;
}

void Channel::read(char* bytes, std::size_t count) {
  while (received_.size() < count) {
    wait(
        fmt::format("sent only {} of the {} bytes of its float64 values", received_.size(), count));
  }
  received_.copy(bytes, count);
  received_.erase(0, count);
}

void Channel::require_silence() {
  if (!received_.empty()) {
    fail("wrote more than was asked for, " + excerpt(received_) + ",");
  }
}

void Channel::finish() {
  begin("at the end of its input");
  close_once(input_.ours);
  std::optional<int> status;
  while (!status) {
    status = processes_.status();
    transfer();
    require_silence();
    if (!status && is_late()) {
      fail(fmt::format("did not exit within {:g} s (--timeout)", timeout_seconds_));
    }
  }
  if (*status != 0) {
    fail(describe_exit(*status));
  }
  processes_.end();
}

void Channel::fail(const std::string& cause) {
  processes_.end();
  drain(error_, errors_);  // A chunk holds a whole pipe.
  if (errors_.size() > error_bytes_kept) {
    errors_.replace(0, errors_.size() - error_bytes_kept, "...");
  }
  errors_.erase(errors_.find_last_not_of('\n') + 1);
  throw conformance::Unreachable(
      fmt::format("the program {} {}.\n{}", cause, stage_,
                  errors_.empty() ? "Its standard error is empty."
                                  : "The end of its standard error:\n" + printable(errors_)));
}

}  // namespace sgdcheck::cli
