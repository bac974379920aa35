#include <sgdcheck/cli/protocol/process_tree.hpp>

#include <fmt/core.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>

#include <sgdcheck/cli/terminal/text.hpp>
#include <sgdcheck/properties/conformance/black_box.hpp>

namespace sgdcheck::cli {
namespace {

std::atomic<pid_t> running_group = 0;

// Allocates nothing, as it also runs when memory has run out and no destructor will.
void kill_running_group() {
  if (const pid_t group = running_group.exchange(0)) {
    kill(-group, SIGKILL);
  }
}

// Orphans go to the main thread.
std::set<pid_t> children_except(const std::set<pid_t>& strangers) {
  std::ifstream list(fmt::format("/proc/self/task/{}/children", getpid()));
  std::set<pid_t> children{std::istream_iterator<pid_t>(list), {}};
  std::erase_if(children, [&](pid_t child) { return strangers.contains(child); });
  return children;
}

void kill_and_reap(pid_t child) {
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
}

}  // namespace

ProcessTree::ProcessTree() : strangers_(children_except({})) {
  // A descendant that leaves the process group still becomes our child when its parent dies.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  old_handlers_[SIGPIPE] = std::signal(SIGPIPE, SIG_IGN);
  old_handlers_[SIGCHLD] = std::signal(SIGCHLD, SIG_DFL);  // If ignored, statuses would be lost.
}

void ProcessTree::start(std::vector<std::string> command, const std::array<int, 3>& streams) {
  std::vector<char*> words(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) {
    words[i] = command[i].data();
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_adddup2(&actions, streams.at(stream), stream);
  }
  sigset_t defaults;
  sigemptyset(&defaults);
  sigaddset(&defaults, SIGPIPE);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &defaults);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  pid_t root = 0;
  const int error = posix_spawnp(&root, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw conformance::Unreachable(
        fmt::format("cannot start '{}': {}", printable(command[0]), std::strerror(error)));
  }
  running_group = root_ = root;
  [[maybe_unused]] static const int once = std::at_quick_exit(kill_running_group);
}

std::optional<int> ProcessTree::status() {
  if (HeldSignals::one_has_arrived()) {
    end();
  }
  int status = 0;
  if (root_ != 0 && !status_ && waitpid(root_, &status, WNOHANG) == root_) {
    status_ = status;
    kill_running_group();  // Now, while the group's number cannot be another's.
  }
  return status_;
}

void ProcessTree::end() {
  if (old_handlers_.empty()) {
    return;
  }
  if (root_ != 0 && !status_) {
    kill_running_group();
    kill_and_reap(root_);
  }
  root_ = 0;
  for (auto left = children_except(strangers_); !left.empty(); left = children_except(strangers_)) {
    for (const pid_t child : left) {
      kill_and_reap(child);
    }
  }
  prctl(PR_SET_CHILD_SUBREAPER, 0);
  for (const auto& [signal, handler] : old_handlers_) {
    std::signal(signal, handler);
  }
  old_handlers_.clear();
  held_.reset();
}

}  // namespace sgdcheck::cli
