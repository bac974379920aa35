#pragma once

#include <map>

namespace sgdcheck::cli {

/// Holds back the signals that ask us to end, on every thread, and obeys one when it is destroyed.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();

  static bool one_has_arrived();

 private:
  std::map<int, void (*)(int)> old_handlers_;
};

}  // namespace sgdcheck::cli
