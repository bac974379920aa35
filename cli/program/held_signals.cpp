#include <sgdcheck/cli/program/held_signals.hpp>

#include <atomic>
#include <csignal>

namespace sgdcheck::cli {
namespace {

std::atomic<int> held_signal = 0;

void hold(int signal) { held_signal = signal; }

}  // namespace

HeldSignals::HeldSignals() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
    old_handlers_[signal] = std::signal(signal, hold);
    if (old_handlers_[signal] == SIG_IGN) {
      std::signal(signal, SIG_IGN);  // As under nohup.
    }
  }
}

HeldSignals::~HeldSignals() {
  for (const auto& [signal, handler] : old_handlers_) {
    std::signal(signal, handler);
  }
  if (const int signal = held_signal.exchange(0)) {
    std::raise(signal);
  }
}

bool HeldSignals::one_has_arrived() { return held_signal != 0; }

}  // namespace sgdcheck::cli
