#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include <sgdcheck/cli/program/command.hpp>
#include <sgdcheck/engine/evidence/verify.hpp>

namespace sgdcheck::cli {

Option seed_option();
Option threads_option();
/// `--seed`, `--threads`, `--deep` and `--false-alarm`.
Options settings_options();

/// Throws if a value is out of range. A random seed is printed at once, on standard error, so that
/// an interrupted run can be repeated too.
Settings read_settings(const Arguments& arguments);

/// A whole number, or a fresh one for `random`. An error names `origin`.
std::uint64_t parse_seed(const std::string& origin, const std::string& text);

/// Calls `work` on no more threads than `--threads` allows. Every command is run through this.
Status with_thread_limit(const Arguments& arguments,
                         const std::function<Status(const Arguments&)>& work);

}  // namespace sgdcheck::cli
