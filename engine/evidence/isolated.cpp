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

void end_after(double seconds, decltype(ITIMER_REAL) clock, int signal) {
  const auto microseconds = static_cast<long>(seconds * 1e6) + 1;
  const itimerval timer{.it_value = {microseconds / 1'000'000, microseconds % 1'000'000}};
  std::signal(signal, SIG_DFL);
  setitimer(clock, &timer, nullptr);
}

// The child ends itself, so it cannot outlive its time even if this process is killed.
[[noreturn]] void be_the_child(double seconds, const std::function<std::string()>& work,
                               char* text) {
  const rlimit no_core_dump{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_dump);
  end_after(seconds, ITIMER_PROF, SIGPROF);
  end_after(20 * seconds, ITIMER_REAL, SIGALRM);
  try {
    _exit(work().copy(text, longest_text) < longest_text ? 0 : 1);
  } catch (...) {
    _exit(1);
  }
}

}  // namespace

Isolated run_isolated(double seconds, const std::function<std::string()>& work) {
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
  rusage usage{};
  while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  return {status == 0 ? std::optional<std::string>(text.get()) : std::nullopt,
          static_cast<double>(usage.ru_utime.tv_sec) +
              1e-6 * static_cast<double>(usage.ru_utime.tv_usec)};
}

}  // namespace sgdcheck
