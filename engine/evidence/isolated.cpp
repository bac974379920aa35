#include <sgdcheck/engine/evidence/isolated.hpp>

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <memory>
#include <system_error>

namespace sgdcheck {
namespace {

constexpr std::size_t longest_text = std::size_t{1} << 20;

// The child ends itself, so it cannot outlive its time even if this process is killed.
[[noreturn]] void be_the_child(double seconds, const std::function<std::string()>& work,
                               char* text) {
  const auto microseconds = static_cast<long>(seconds * 1e6) + 1;
  const itimerval timer{.it_value = {microseconds / 1'000'000, microseconds % 1'000'000}};
  const rlimit no_core_dump{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_dump);
  std::signal(SIGALRM, SIG_DFL);
  setitimer(ITIMER_REAL, &timer, nullptr);
  try {
    _exit(work().copy(text, longest_text) < longest_text ? 0 : 1);
  } catch (...) {
    _exit(1);
  }
}

}  // namespace

std::optional<std::string> run_isolated(double seconds, const std::function<std::string()>& work) {
  // Shared memory, as the end of a pipe would stay open in the children of other threads.
  void* memory =
      mmap(nullptr, longest_text, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    throw std::system_error(errno, std::generic_category(), "cannot map memory");
  }
  const std::shared_ptr<char> text(static_cast<char*>(memory),
                                   [](char* p) { munmap(p, longest_text); });
  const pid_t child = fork();
  if (child < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start a child process");
  }
  if (child == 0) {
    be_the_child(seconds, work, text.get());
  }
  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0 ? std::optional<std::string>(text.get()) : std::nullopt;
}

}  // namespace sgdcheck
