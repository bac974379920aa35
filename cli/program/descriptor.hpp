#pragma once

#include <unistd.h>

#include <cerrno>
#include <string_view>
#include <system_error>
#include <utility>

namespace sgdcheck::cli {

/// The result of a system call. Throws std::system_error if it failed.
template <class Result>
Result checked(Result result) {
  if (result < 0) {
    throw std::system_error(errno, std::generic_category());
  }
  return result;
}

/// Owns an open file.
class Descriptor {
 public:
  /// Takes the result of a call such as `open`, and throws std::system_error if that failed.
  explicit Descriptor(int number) : number_(checked(number)) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor() {
    if (number_ >= 0) {
      close(number_);
    }
  }

  int number() const { return number_; }

  void write(std::string_view bytes) const {
    while (!bytes.empty()) {
      bytes.remove_prefix(checked(::write(number_, bytes.data(), bytes.size())));
    }
  }

 private:
  int number_;
};

}  // namespace sgdcheck::cli
