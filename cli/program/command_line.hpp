#pragma once

#include <sgdcheck/cli/program/command.hpp>

namespace sgdcheck::cli {

/// Runs the registered command that the command line names, and reports its errors.
Status run(int argc, const char* const* argv);

}  // namespace sgdcheck::cli
