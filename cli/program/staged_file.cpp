#include <sgdcheck/cli/program/staged_file.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <algorithm>
#include <array>
#include <random>

#include <sgdcheck/cli/program/held_signals.hpp>

namespace sgdcheck::cli {
namespace {

namespace fs = std::filesystem;

constexpr mode_t private_mode = 0600;
constexpr mode_t default_mode = 0666;  // Less the umask.

// A new file, whose name is gone before a signal can end us.
struct Draft {
  Draft(const fs::path& folder, mode_t mode)
      : path(folder / fmt::format(".sgdcheck-{:x}.tmp", std::random_device()())),
        file(open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode)) {}
  ~Draft() { unlink(path.c_str()); }

  HeldSignals held;
  fs::path path;
  Descriptor file;
};

struct stat status_of(const Descriptor& file) {
  struct stat status {};
  checked(fstat(file.number(), &status));
  return status;
}

// Beside the target if possible, since that is where the user expects to need room.
Descriptor unnamed_file_for(const fs::path& target) {
  std::error_code no_folder;
  for (const fs::path& folder : {target.parent_path(), fs::temp_directory_path(no_folder)}) {
    try {
      if (!folder.empty()) {
        return std::move(Draft(folder, private_mode).file);
      }
    } catch (const std::system_error&) {
      if (!fs::exists(target)) {
        throw;
      }
    }
  }
  return Descriptor(memfd_create("sgdcheck", MFD_CLOEXEC));
}

// Syncs, because NFS reports a full disk no sooner.
void copy_range(const Descriptor& from, const Descriptor& to, off_t begin, off_t end) {
  std::array<char, BUFSIZ> buffer{};
  checked(lseek(to.number(), begin, SEEK_SET));
  while (begin < end) {
    const auto wanted = std::min<std::size_t>(buffer.size(), end - begin);
    const ssize_t count = checked(pread(from.number(), buffer.data(), wanted, begin));
    to.write({buffer.data(), static_cast<std::size_t>(count)});
    begin += count;
  }
  checked(fsync(to.number()));
}

// Extended attributes include access control lists.
bool has_attributes(const Descriptor& file) { return flistxattr(file.number(), nullptr, 0) > 0; }

// Gives `draft` the owner and mode of `old`. Returns whether it can then stand in for it.
bool imitate(const Descriptor& draft, const Descriptor& old) {
  const struct stat status = status_of(old);
  return status.st_nlink == 1 && !has_attributes(old) && !has_attributes(draft) &&
         fchown(draft.number(), status.st_uid, status.st_gid) == 0 &&
         fchmod(draft.number(), status.st_mode & ALLPERMS) == 0;
}

void create(const fs::path& target, const Descriptor& contents) {
  const Draft draft(target.parent_path(), default_mode);
  copy_range(contents, draft.file, 0, status_of(contents).st_size);
  fs::rename(draft.path, target);
}

// Returns false, with nothing changed, where more than the contents would change, or where the
// system refuses: in a read-only folder, say, or for a file that is a mount point.
bool replace_by_renaming(const fs::path& target, const Descriptor& old,
                         const Descriptor& contents) {
  if (access(target.parent_path().c_str(), W_OK) != 0) {
    return false;
  }
  const Draft draft(target.parent_path(), private_mode);
  if (!imitate(draft.file, old)) {
    return false;
  }
  copy_range(contents, draft.file, 0, status_of(contents).st_size);
  return rename(draft.path.c_str(), target.c_str()) == 0;
}

// The part that needs new room goes first, as it can be taken back.
void overwrite(const Descriptor& old, const Descriptor& contents) {
  const HeldSignals held;
  const off_t old_size = status_of(old).st_size;
  const off_t new_size = status_of(contents).st_size;
  try {
    copy_range(contents, old, old_size, new_size);
  } catch (const std::system_error&) {
    checked(ftruncate(old.number(), old_size));
    throw;
  }
  copy_range(contents, old, 0, std::min(old_size, new_size));
  checked(ftruncate(old.number(), new_size));
}

}  // namespace

StagedFile::StagedFile(fs::path target)
    : target_(std::move(target)), contents_(unnamed_file_for(target_)) {}

void StagedFile::commit() const {
  if (!fs::exists(target_)) {
    create(target_, contents_);
    return;
  }
  const Descriptor old(open(target_.c_str(), O_WRONLY | O_CLOEXEC));
  if (!replace_by_renaming(target_, old, contents_)) {
    overwrite(old, contents_);
  }
}

}  // namespace sgdcheck::cli
