#include <sgdcheck/engine/evidence/worker.hpp>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <new>
#include <system_error>
#include <utility>

namespace sgdcheck {
namespace {

// A message is its length and then its bytes. One length stands for "out of time", which the child
// reports itself: where SIGCHLD is ignored, its exit status is lost.
using Length = std::uint32_t;
constexpr Length out_of_time = ~Length{0};
constexpr Length longest_message = Length{1} << 28;
constexpr int childs_socket = 3;
/// A child that waits uses no processor time, so the wall clock has a far longer limit too.
constexpr double wall_per_processor_second = 60;

bool send_all(int socket, const void* data, std::size_t size) {
  for (std::size_t sent = 0; sent < size;) {
    const ssize_t count = TEMP_FAILURE_RETRY(
        send(socket, static_cast<const char*>(data) + sent, size - sent, MSG_NOSIGNAL));
    if (count < 0) {
      return false;
    }
    sent += count;
  }
  return true;
}

bool receive_all(int socket, void* data, std::size_t size) {
  for (std::size_t got = 0; got < size;) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(recv(socket, static_cast<char*>(data) + got, size - got, 0));
    if (count <= 0) {
      return false;
    }
    got += count;
  }
  return true;
}

bool send_message(int socket, const std::string& text) {
  const auto length = static_cast<Length>(text.size());
  return text.size() <= longest_message && send_all(socket, &length, sizeof length) &&
         send_all(socket, text.data(), text.size());
}

Worker::Reply receive_message(int socket) {
  using Status = Worker::Reply::Status;
  Length length = 0;
  if (!receive_all(socket, &length, sizeof length) || length > longest_message) {
    return {length == out_of_time ? Status::out_of_time : Status::lost};
  }
  std::string text(length, '\0');
  const bool is_whole = receive_all(socket, text.data(), length);
  return {is_whole ? Status::answered : Status::lost, std::move(text)};
}

/// 0 seconds stop the timers.
void set_timers(double seconds) {
  for (const auto& [clock, scale] :
       {std::pair(ITIMER_PROF, 1.0), std::pair(ITIMER_REAL, wall_per_processor_second)}) {
    const auto microseconds = static_cast<long>(scale * seconds * 1e6);
    const itimerval timer{.it_value = {microseconds / 1'000'000, microseconds % 1'000'000}};
    setitimer(clock, &timer, nullptr);
  }
}

// The parent's handlers and mask are not for the child, and Ctrl-C is for the parent to act on.
void reset_signals() {
  for (int signal = 1; signal < NSIG; ++signal) {
    std::signal(signal, signal == SIGINT ? SIG_IGN : SIG_DFL);
  }
  std::signal(SIGPROF, [](int /*signal*/) {
    send(childs_socket, &out_of_time, sizeof out_of_time, MSG_NOSIGNAL);
    _exit(1);
  });
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
}

[[noreturn]] void serve(pid_t parent, int socket,
                        const std::function<std::string(const std::string&)>& answer,
                        double seconds) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core_dump{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_dump);
  // Or the sockets of other threads' children would stay open here.
  dup2(socket, childs_socket);
  closefrom(childs_socket + 1);
  reset_signals();
  std::set_new_handler(nullptr);
  try {
    while (getppid() == parent) {
      const Worker::Reply request = receive_message(childs_socket);
      if (request.status != Worker::Reply::Status::answered) {
        break;
      }
      set_timers(seconds);
      const std::string text = answer(request.text);
      set_timers(0);
      if (!send_message(childs_socket, text)) {
        break;
      }
    }
    _exit(0);
  } catch (...) {
    _exit(1);
  }
}

}  // namespace

Worker::Worker(const std::function<std::string(const std::string&)>& answer, double seconds) {
  std::array<int, 2> ends{};
  const pid_t parent = getpid();
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start a child process");
  }
  child_ = fork();
  const int error = errno;
  if (child_ == 0) {
    close(ends[0]);
    serve(parent, ends[1], answer, seconds);
  }
  close(ends[1]);
  if (child_ < 0) {
    close(ends[0]);
    throw std::system_error(error, std::generic_category(), "cannot start a child process");
  }
  socket_ = ends[0];
}

Worker::~Worker() { finish(); }

std::string Worker::finish() {
  if (socket_ < 0) {
    return "is gone";
  }
  shutdown(socket_, SHUT_RDWR);
  close(std::exchange(socket_, -1));
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child_, &status, 0)) == child_ && WIFSIGNALED(status)) {
    const char* name = sigabbrev_np(WTERMSIG(status));
    return "was ended by " + (name != nullptr ? "SIG" + std::string(name) : "a signal");
  }
  return "ended without an answer";
}

Worker::Reply Worker::ask(const std::string& request) {
  Reply reply = socket_ >= 0 && send_message(socket_, request) ? receive_message(socket_)
                                                               : Reply{Reply::Status::lost};
  if (reply.status != Reply::Status::answered) {
    reply.text = finish();
  }
  return reply;
}

}  // namespace sgdcheck
