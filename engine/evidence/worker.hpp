#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <string>

namespace sgdcheck {

/// A forked child that answers requests, and may hang, crash or run out of stack without harm. It
/// ends with this object, or with the thread that made it.
class Worker {
 public:
  struct Reply {
    enum class Status : std::uint8_t { answered, out_of_time, lost };

    Status status;
    std::string text;  ///< The answer, or how the child was lost, such as "was killed by SIGKILL".
  };

  /// `answer` runs in the child. It must not need a lock that another thread of this process may
  /// hold. Each request gets `seconds` of processor time.
  Worker(const std::function<std::string(const std::string&)>& answer, double seconds);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  /// After any other status than `answered`, the child is gone.
  Reply ask(const std::string& request);

 private:
  /// Waits for the child, and says how it ended.
  std::string finish();

  pid_t child_ = -1;
  int socket_ = -1;
};

}  // namespace sgdcheck
