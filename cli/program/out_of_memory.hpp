#pragma once

#include <exception>

// Linking this makes a failed allocation of `new` or GMP end the program at once, with a message
// and exit status 2. An exception would not do: it cannot pass through C, and a claim would take it
// for its own failure.
namespace sgdcheck::cli {

/// Ends the program likewise if `error` says that there is no memory, or no room for a thread.
void exit_if_out_of_memory(const std::exception& error);

}  // namespace sgdcheck::cli
