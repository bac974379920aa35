#include <sgdcheck/cli/program/out_of_memory.hpp>

#include <flint/flint.h>
#include <gmp.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <stdexcept>
#include <string_view>
#include <system_error>

#include <sgdcheck/cli/program/command.hpp>

namespace sgdcheck::cli {
namespace {

// Allocates nothing. Of several threads, the first speaks.
[[noreturn]] void exit_with(const char* cause, const char* detail) {
  static std::atomic_flag is_exiting;
  while (is_exiting.test_and_set()) {
    pause();
  }
  std::fprintf(stderr, "sgdcheck: %s%s\n", cause, detail);
  std::quick_exit(static_cast<int>(Status::bad_call));
}

[[noreturn]] void exit_out_of_memory() {
  exit_with("out of memory. ", "Allow it more (ulimit -v), or ask for a smaller run.");
}

void* or_exit(void* memory) {
  if (memory == nullptr) {
    exit_out_of_memory();
  }
  return memory;
}

// TBB has no type for this, and std::thread gives the bare EAGAIN.
bool is_failure_to_start_thread(const std::exception& error) {
  const auto* system = dynamic_cast<const std::system_error*>(&error);
  return std::string_view(error.what()).starts_with("pthread_create") ||
         (system != nullptr && system->code() == std::errc::resource_unavailable_try_again);
}

std::terminate_handler default_terminate = nullptr;

// TBB's workers start each other, where nothing catches an exception.
void on_terminate() {
  try {
    if (const std::exception_ptr uncaught = std::current_exception()) {
      std::rethrow_exception(uncaught);
    }
  } catch (const std::exception& error) {
    exit_if_out_of_memory(error);
  } catch (...) {
  }
  default_terminate();
}

// The earliest priority, since the claims allocate as they register, before main.
[[gnu::constructor(101)]] void install_handlers() {
  std::set_new_handler(exit_out_of_memory);
  default_terminate = std::set_terminate(on_terminate);
  // MPFR allocates through these too.
  mp_set_memory_functions(
      [](std::size_t size) { return or_exit(std::malloc(size)); },
      [](void* old, std::size_t, std::size_t size) { return or_exit(std::realloc(old, size)); },
      nullptr);
  __flint_set_memory_functions(
      [](std::size_t size) { return or_exit(std::malloc(size)); },
      [](std::size_t count, std::size_t size) { return or_exit(std::calloc(count, size)); },
      [](void* old, std::size_t size) { return or_exit(std::realloc(old, size)); }, std::free);
}

}  // namespace

void exit_if_out_of_memory(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
    exit_out_of_memory();
  }
  if (dynamic_cast<const std::length_error*>(&error) != nullptr) {
    exit_with("out of memory: ", error.what());
  }
  if (is_failure_to_start_thread(error)) {
    exit_with("out of memory or processes for another thread. ",
              "Allow it more (ulimit -v, ulimit -u), or give --threads 1.");
  }
}

}  // namespace sgdcheck::cli
