// Takes the place of cli/main.cpp in a build with SGDCHECK_MPI.
#include <cstdlib>
#include <iostream>
#include <set>
#include <sstream>

#include <sgdcheck/cli/mpi/world.hpp>
#include <sgdcheck/cli/program/command_line.hpp>

namespace sgdcheck::cli {
namespace {

void require_spreadable(const std::string& command, const World& world) {
  const std::set<std::string> spreadable{"audit", "minima", "reproduce", "simulate"};
  if (commands().contains(command) && !spreadable.contains(command)) {
    world.fail("sgdcheck: '" + command +
               "' cannot be spread over MPI ranks. Run it without mpirun.\n");
  }
}

Status run_on_all_ranks(int argc, const char* const* argv) {
  const World world;
  const WorkingWith all(world);
  require_spreadable(argc > 1 ? argv[1] : "", world);

  // An error is held back until the ranks know whose to print.
  const std::ostringstream error;
  std::streambuf* const standard_error = std::cerr.rdbuf(error.rdbuf());
  const Status status = run(argc, argv);
  std::cerr.rdbuf(standard_error);
  if (status == Status::bad_call) {
    world.fail(error.str());
  }
  world.finish();
  return world.index() == 0 ? status : Status::as_expected;
}

Status run_as_launched(int argc, const char* const* argv) {
  const char* ranks = std::getenv("OMPI_COMM_WORLD_SIZE");
  if (ranks == nullptr) {
    return run(argc, argv);
  }
  // mpirun gives a rank a terminal even when its own output goes to a file.
  setenv("TERM", "dumb", 1);
  return std::string(ranks) == "1" ? run(argc, argv) : run_on_all_ranks(argc, argv);
}

}  // namespace
}  // namespace sgdcheck::cli

int main(int argc, char** argv) {
  return static_cast<int>(sgdcheck::cli::run_as_launched(argc, argv));
}
