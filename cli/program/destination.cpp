#include <sgdcheck/cli/program/destination.hpp>

#include <fmt/core.h>
#include <unistd.h>
#include <boost/algorithm/string/predicate.hpp>

#include <cerrno>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <sgdcheck/optimizers/ensemble/ranks.hpp>

namespace sgdcheck::cli {
namespace {

namespace fs = std::filesystem;

void require(bool success) {
  if (!success) {
    throw std::system_error(errno, std::generic_category());
  }
}

[[noreturn]] void refuse(const std::string& name, const std::system_error& error) {
  throw std::runtime_error(fmt::format("cannot write '{}': {}", name, error.code().message()));
}

void write_file(const fs::path& path, const auto& text) {
  std::ofstream file(path, std::ios::binary);
  file << text;
  file.close();
  require(file.good());
}

// A file beside its target, and so on the same file system, that is removed unless it is renamed.
struct Draft {
  explicit Draft(const fs::path& target)
      : path(target.parent_path() / fmt::format(".sgdcheck-{}.tmp", getpid())) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code ignored;
    fs::remove(path, ignored);
  }

  fs::path path;
};

void replace_file(const fs::path& path, const auto& text, std::uintmax_t size) {
  const Draft draft(path);
  write_file(draft.path, text);
  require(fs::file_size(draft.path) == size);  // A copy between streams can stop short in silence.
  if (fs::exists(path)) {
    fs::permissions(draft.path, fs::status(path).permissions());
  }
  fs::rename(draft.path, path);
}

}  // namespace

Destination::Destination(std::string name) : name_(std::move(name)) {
  if (name_ == "-" || name_ == "/dev/stdout") {
    return;
  }
  // As in `check --junit *.toml`, where the shell puts a claims file in the report's place.
  if (boost::iequals(fs::path(name_).extension().string(), ".toml")) {
    throw std::invalid_argument(fmt::format(
        "'{}' is named like an input, and will not be written. Is the output's name missing?",
        name_));
  }
  if (ranks().index() > 0) {
    path_ = name_;  // The folder need not exist on this rank's machine.
    return;
  }
  try {
    // A pipe or a device is written in place; a link to a file stays a link.
    path_ = fs::is_other(name_) ? fs::path(name_) : fs::weakly_canonical(fs::absolute(name_));
    if (fs::is_directory(path_)) {
      throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    }
    require(!fs::exists(path_) || access(path_.c_str(), W_OK) == 0);
    if (!fs::is_other(path_)) {
      write_file(Draft(path_).path, "");
    }
  } catch (const std::system_error& error) {
    refuse(name_, error);
  }
}

void Destination::spare(const std::string& input) const {
  if (std::error_code absent;
      fs::is_regular_file(path_, absent) && fs::equivalent(path_, input, absent)) {
    throw std::invalid_argument(fmt::format(
        "'{}' is an input, and will not be written. Give the output another name.", name_));
  }
}

void Destination::write(const std::string& text) const {
  if (ranks().index() > 0) {
    return;
  }
  try {
    if (is_standard_output()) {
      require((std::cout << text << std::flush).good());
    } else if (fs::is_other(path_)) {
      write_file(path_, text);
    } else {
      replace_file(path_, text, text.size());
    }
  } catch (const std::system_error& error) {
    refuse(is_standard_output() ? "standard output" : name_, error);
  }
}

void Destination::write_pieces(const std::function<void(const Append&)>& produce) const {
  if (is_standard_output() || ranks().index() > 0) {
    produce([&](const std::string& piece) { write(piece); });
    return;
  }
  try {
    // The pieces wait in a file that has lost its name, so a killed run leaves nothing behind.
    const bool in_place = fs::is_other(path_);
    std::fstream file =
        in_place ? std::fstream(path_, std::ios::out)
                 : std::fstream(Draft(path_).path, std::ios::in | std::ios::out | std::ios::trunc);
    require(file.good());
    produce([&](const std::string& piece) { require((file << piece << std::flush).good()); });
    if (!in_place) {
      const auto size = static_cast<std::uintmax_t>(file.tellp());
      replace_file(path_, file.seekg(0).rdbuf(), size);
    }
  } catch (const std::system_error& error) {
    refuse(name_, error);
  }
}

}  // namespace sgdcheck::cli
