// The only file that includes MPI.
#include <sgdcheck/cli/mpi/world.hpp>

#include <fcntl.h>
#include <mpi.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <thread>

#include <sgdcheck/cli/program/command.hpp>

namespace sgdcheck::cli {
namespace {

// MPI's own waits spin, and would take a core from the ranks that still work.
void wait_for(MPI_Request& request) {
  int done = 0;
  while (MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && done == 0) {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
}

}  // namespace

World::World() : standard_error_(dup(STDERR_FILENO)) {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  int count = 0;
  int index = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &count);
  MPI_Comm_rank(MPI_COMM_WORLD, &index);
  count_ = static_cast<std::size_t>(count);
  index_ = static_cast<std::size_t>(index);
  if (index_ > 0) {
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
}

// Whatever a rank does next starts with this one collective, so that ranks which have parted ways
// find out and do not wait for ever. Returns the value of rank 0.
std::uint64_t World::exchange(Purpose purpose, std::uint64_t value,
                              const std::string& message) const {
  struct Note {
    std::uint64_t purpose;
    std::uint64_t value;
  };
  const Note own{static_cast<std::uint64_t>(purpose), value};
  std::vector<Note> notes(count_);
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Iallgather(&own, 2, MPI_UINT64_T, notes.data(), 2, MPI_UINT64_T, MPI_COMM_WORLD, &request);
  wait_for(request);

  const auto failed =
      std::ranges::find(notes, static_cast<std::uint64_t>(Purpose::failure), &Note::purpose);
  const bool in_step = std::ranges::all_of(notes, [&](const Note& note) {
    return note.purpose == own.purpose && (purpose == Purpose::value || note.value == value);
  });
  if (failed == notes.end() && in_step) {
    return notes.front().value;
  }
  if (failed == notes.end() && index_ == 0) {
    std::fputs(
        "sgdcheck: the ranks are out of step. Give them all the same program, options and files.\n",
        stderr);
  } else if (failed == notes.begin() + static_cast<std::ptrdiff_t>(index_)) {
    const std::string origin = index_ == 0 ? "" : "rank " + std::to_string(index_) + ": ";
    dprintf(standard_error_, "%s%s", origin.c_str(), message.c_str());
  }
  MPI_Finalize();
  // Not an exception, which a claim would take for its own failure and carry on.
  std::_Exit(static_cast<int>(Status::bad_call));
}

std::uint64_t World::first_value(std::uint64_t own) const { return exchange(Purpose::value, own); }

void World::meet(std::uint64_t task) const { exchange(Purpose::task, task); }

void World::gather(std::span<double> values, const std::vector<std::size_t>& bounds) const {
  constexpr std::size_t window = std::numeric_limits<int>::max();  // MPI counts in ints.
  for (std::size_t start = 0; start < values.size(); start += window) {
    const auto place = [&](std::size_t rank) {
      return static_cast<int>(std::clamp(bounds[rank], start, start + window) - start);
    };
    std::vector<int> offsets;
    std::vector<int> sizes;
    for (std::size_t rank = 0; rank < count_; ++rank) {
      offsets.push_back(place(rank));
      sizes.push_back(place(rank + 1) - place(rank));
    }
    MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, values.subspan(start).data(), sizes.data(),
                   offsets.data(), MPI_DOUBLE, MPI_COMM_WORLD);
  }
}

void World::finish() const {
  exchange(Purpose::end, 0);
  MPI_Finalize();
}

void World::fail(const std::string& message) const {
  exchange(Purpose::failure, 0, message);
  std::abort();  // The exchange of a failure does not return.
}

}  // namespace sgdcheck::cli
