#include <sgdcheck/cli/program/destination.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <boost/algorithm/string/predicate.hpp>

#include <limits>
#include <stdexcept>
#include <utility>

#include <sgdcheck/cli/program/parse_number.hpp>
#include <sgdcheck/cli/program/staged_file.hpp>
#include <sgdcheck/optimizers/ensemble/ranks.hpp>

namespace sgdcheck::cli {
namespace {

namespace fs = std::filesystem;

bool is_same_regular_file(const fs::path& a, const fs::path& b) {
  std::error_code absent;
  return fs::is_regular_file(a, absent) && fs::equivalent(a, b, absent);
}

fs::path path_of(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

// Such as /proc/7/fd/1, which stands for a file as that process has opened it (proc(5)).
bool names_descriptor(const fs::path& path) {
  return path.string().starts_with("/proc/") && path.parent_path().filename() == "fd";
}

// Unlike fs::canonical, this follows a dangling link, and stops at a descriptor.
fs::path follow_links(const fs::path& name) {
  fs::path path = fs::canonical(fs::absolute(name).parent_path()) / name.filename();
  if (names_descriptor(path) || !fs::is_symlink(path)) {
    return path;
  }
  static_cast<void>(fs::status(path));  // Throws on a loop of links.
  return follow_links(path.parent_path() / fs::read_symlink(path));
}

std::optional<int> own_descriptor(const fs::path& path) {
  if (names_descriptor(path) && fs::equivalent(path.parent_path(), "/proc/self/fd")) {
    return parse_number(path.filename().string(), 0, std::numeric_limits<int>::max());
  }
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (is_same_regular_file(path, path_of(stream))) {
      return stream;
    }
  }
  return std::nullopt;
}

}  // namespace

Destination::Destination(std::string name) : name_(std::move(name)), path_(name_) {
  // As in `check --junit *.toml`, where the shell puts a claims file in the report's place.
  if (boost::iequals(path_.extension().string(), ".toml")) {
    throw std::invalid_argument(fmt::format(
        "'{}' is named like an input, and will not be written. Is the output's name missing?",
        name_));
  }
  if (ranks().index() > 0) {
    return;  // The folder need not exist on this rank's machine.
  }
  try {
    const bool is_dash = name_ == "-";
    path_ = is_dash ? path_of(STDOUT_FILENO) : follow_links(name_);
    descriptor_ = is_dash ? STDOUT_FILENO : own_descriptor(path_);
    require_writable();
  } catch (const std::system_error& error) {
    refuse(error);
  }
}

bool Destination::is_standard_output() const { return descriptor_ == STDOUT_FILENO; }

bool Destination::is_stream() const {
  return descriptor_ || names_descriptor(path_) || fs::is_other(path_);
}

bool Destination::operator==(const Destination& other) const {
  return descriptor_ && other.descriptor_
             ? descriptor_ == other.descriptor_
             : path_ == other.path_ || is_same_regular_file(path_, other.path_);
}

void Destination::require_writable() const {
  if (descriptor_) {
    if ((checked(fcntl(*descriptor_, F_GETFL)) & O_ACCMODE) == O_RDONLY) {
      throw std::system_error(std::make_error_code(std::errc::bad_file_descriptor));
    }
  } else if (fs::is_fifo(path_)) {
    checked(access(path_.c_str(), W_OK));  // To open and close it would end its reader's input.
  } else if (fs::exists(path_) || is_stream()) {
    const Descriptor opened(open(path_.c_str(), O_WRONLY | O_NOCTTY | O_CLOEXEC));
  } else {
    const StagedFile staged(path_);
  }
}

void Destination::refuse(const std::system_error& error) const {
  throw std::runtime_error(fmt::format(
      "cannot write '{}': {}", name_ == "-" ? "standard output" : name_, error.code().message()));
}

void Destination::spare(const std::string& input) const {
  if (is_same_regular_file(path_, input)) {
    throw std::invalid_argument(fmt::format(
        "'{}' is an input, and will not be written. Give the output another name.", name_));
  }
}

void Destination::write(const std::string& text) const {
  write_pieces([&](const Append& append) { append(text); });
}

void Destination::write_pieces(const std::function<void(const Append&)>& produce) const {
  if (ranks().index() > 0) {
    produce([](const std::string& /*piece*/) {});
    return;
  }
  try {
    if (is_stream()) {
      // A duplicate shares its position with the others who write there; a reopened file would not.
      const Descriptor stream(
          descriptor_ ? fcntl(*descriptor_, F_DUPFD_CLOEXEC, 0)
                      : open(path_.c_str(), O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC));
      produce([&](const std::string& piece) { stream.write(piece); });
    } else {
      const StagedFile staged(path_);
      produce([&](const std::string& piece) { staged.append(piece); });
      staged.commit();
    }
  } catch (const std::system_error& error) {
    refuse(error);
  }
}

}  // namespace sgdcheck::cli
