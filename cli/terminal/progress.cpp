#include <sgdcheck/cli/terminal/progress.hpp>

#include <fmt/core.h>

#include <condition_variable>
#include <mutex>
#include <utility>

#include <sgdcheck/cli/terminal/style.hpp>

namespace sgdcheck::cli {

Progress::Progress(std::size_t total, std::string unit) : total_(total), unit_(std::move(unit)) {
  if (is_terminal(stderr)) {
    painter_ = std::jthread([this](const std::stop_token& stop) { show_until(stop); });
  }
}

double Progress::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Progress::show_until(const std::stop_token& stop) const {
  const char* clear_line = "\r\033[K";
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any pause;
  do {
    const std::string count = total_ == 0 ? "" : fmt::format("{} of {} ", done_.load(), total_);
    fmt::print(stderr, "{}{}{}, {:.0f} s", clear_line, count, unit_, seconds());
    pause.wait_for(lock, stop, std::chrono::milliseconds(200), [] { return false; });
  } while (!stop.stop_requested());
  std::fputs(clear_line, stderr);
}

}  // namespace sgdcheck::cli
