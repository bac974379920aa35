#pragma once

#include <string>

#include <sgdcheck/cli/program/command.hpp>
#include <sgdcheck/optimizers/minima/model.hpp>

namespace sgdcheck::cli {

struct ProblemFile {
  std::string path;
  std::string loss;  ///< As it was written.
  minima::Model model;
  minima::RunRequest request;
  std::string data_path;  ///< Empty without data.
};

/// `PROBLEM`, and the options that stand in for keys of its [run].
Options problem_options();

/// Reads the problem that the arguments name, with its data. Throws InputError at the first fault.
ProblemFile read_problem_file(const Arguments& arguments);

}  // namespace sgdcheck::cli
