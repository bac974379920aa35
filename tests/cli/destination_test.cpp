// Each kind of place that an output can go to.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "cli/run_program.hpp"

namespace sgdcheck::cli {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

const std::string own_mounts = "unshare --map-root-user --mount";
const std::string without_privileges =
    geteuid() == 0 ? "setpriv --bounding-set=-all --inh-caps=-all" : "";

class Destinations : public testing::Test {
 protected:
  Outcome run(const std::string& script, const std::string& launcher = "") const {
    return run_script(folder, script, launcher);
  }

  void succeed(const std::string& script, const std::string& launcher = "") const {
    const Outcome outcome = run(script, launcher);
    EXPECT_EQ(outcome.status, 0) << script << '\n' << outcome.err;
  }

  bool can_mount() const { return run("mount -t tmpfs none .", own_mounts).status == 0; }
  bool can_be_denied() const {
    return run("touch denied; chmod 0 denied; test ! -w denied; rm -f denied", without_privileges)
               .status == 0;
  }

  const ScratchFolder folder;
  const std::string list = "sgdcheck list pl/step-bound --json ";
  const std::string report = run(list + "-").out;
};

TEST_F(Destinations, AnOpenDescriptorIsAddedToUnderAnyName) {
  succeed("ln -s /dev/stderr link; ln -s link link-to-link; touch log; ln log hard-link");
  const std::vector<std::pair<std::string, std::string>> names{
      {"/dev/stdout", "1"}, {"/dev/fd/1", "1"},   {"/proc/self/fd/1", "1"},
      {"log", "1"},         {"/dev/stderr", "2"}, {"log", "2"},
      {"hard-link", "2"},   {"/dev/fd/7", "7"},   {"link-to-link", "2"}};
  for (const auto& [name, number] : names) {
    for (const char* redirection : {">log", ">>log"}) {
      folder.write("log", "");
      succeed(fmt::format("{{ echo before >&{0}; {1}{2}; echo after >&{0}; }} {0}{3}", number, list,
                          name, redirection));
      EXPECT_EQ(folder.read("log"), "before\n" + report + "after\n") << name << redirection;
    }
  }
}

TEST_F(Destinations, TheDescriptorOfAnotherProcessIsAddedTo) {
  succeed("exec 7>>log; echo before >&7; (" + list + "/proc/$$/fd/7 7>&-); echo after >&7");
  EXPECT_EQ(folder.read("log"), "before\n" + report + "after\n");
}

TEST_F(Destinations, APipeGetsTheWholeReport) {
  succeed("mkfifo pipe; cat pipe >read & " + list + "pipe; wait");
  EXPECT_EQ(folder.read("read"), report);
  EXPECT_EQ(run(list + "/dev/fd/1 | cat").out, report);
}

TEST_F(Destinations, ALinkIsFollowedEvenIfItDangles) {
  succeed("mkdir in; ln -s ../new in/link; umask 027; " + list + "in/link; test -L in/link");
  EXPECT_EQ(run("stat -c %a new; cat new").out, "640\n" + report);
}

TEST_F(Destinations, AnOrdinaryFileIsReplacedInOneStepAndKeepsItsOwnerAndMode) {
  succeed("echo earlier >a; chmod 604 a; chown 12:34 a || true");
  const std::string before = run("stat -c '%a %u %g' a").out;
  std::ifstream reader(folder.path("a"));
  succeed(list + "a");
  EXPECT_EQ(run("stat -c '%a %u %g' a; cat a").out, before + report);
  std::string seen;
  reader >> seen;
  EXPECT_EQ(seen, "earlier");
}

TEST_F(Destinations, HardLinksSeeTheNewContents) {
  succeed("touch a; ln a b");
  for (const std::size_t size : {std::size_t{0}, report.size() / 2, 2 * report.size()}) {
    folder.write("a", std::string(size, 'x'));
    succeed(list + "a");
    EXPECT_EQ(folder.read("b"), report) << size;
  }
  EXPECT_THAT(folder.names(), UnorderedElementsAre("a", "b"));
}

TEST_F(Destinations, AFileKeepsItsExtendedAttributes) {
  const std::string path = folder.write("a", "earlier");
  if (setxattr(path.c_str(), "user.note", "x", 1, 0) != 0) {
    GTEST_SKIP() << "this file system has no extended attributes";
  }
  succeed(list + "a");
  EXPECT_EQ(folder.read("a"), report);
  EXPECT_EQ(getxattr(path.c_str(), "user.note", nullptr, 0), 1);
}

TEST_F(Destinations, OnlyTheFileNeedsToBeWritable) {
  if (!can_be_denied()) {
    GTEST_SKIP() << "root cannot give up its privileges here";
  }
  succeed("mkdir in; echo earlier | tee in/a locked; chmod a-w in locked");
  succeed("TMPDIR=missing " + list + "in/a", without_privileges);
  EXPECT_EQ(folder.read("in/a"), report);
  for (const std::string name : {"in/new", "locked"}) {
    const Outcome outcome = run(list + name, without_privileges);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr("'" + name + "': Permission denied"));
  }
  EXPECT_EQ(folder.read("locked"), "earlier\n");
  succeed("chmod u+w in");
}

TEST_F(Destinations, ABindMountedFileIsWritten) {
  if (!can_mount()) {
    GTEST_SKIP() << "this user cannot mount";
  }
  succeed("touch host mounted; mount --bind host mounted; " + list + "mounted", own_mounts);
  EXPECT_EQ(folder.read("host"), report);
  EXPECT_THAT(folder.names(), UnorderedElementsAre("host", "mounted"));
}

TEST_F(Destinations, AFullDiskLeavesTheFileWhole) {
  if (!can_mount()) {
    GTEST_SKIP() << "this user cannot mount";
  }
  for (const std::string name : {"small/a", "mounted"}) {
    const Outcome outcome =
        run("mkdir -p small; mount -t tmpfs -o nr_blocks=1 none small; echo earlier >small/a;"
            "touch mounted; mount --bind small/a mounted;"
            "sgdcheck list --json " +
                name + " >/dev/null || echo $?; ls -A small; cat small/a",
            own_mounts);
    EXPECT_EQ(outcome.out, "2\na\nearlier\n");
    EXPECT_THAT(outcome.err, HasSubstr("'" + name + "': No space left on device"));
  }
}

TEST_F(Destinations, AnInterruptDuringTheReplacementLeavesAWholeFileAndNoOther) {
  folder.write("problem", "loss = 'x^2'\n[variables]\nx = [0, 1]\n");
  succeed("echo earlier >ends");
  const Outcome outcome = run(R"(
      while kill -0 $$; do
        for draft in .sgdcheck*; do if [ -s "$draft" ]; then kill -INT $$; exit; fi; done
      done &
      exec env --default-signal=INT sgdcheck simulate problem --chains 2e6 --steps 1 --output ends)");
  EXPECT_THAT(outcome.status, testing::AnyOf(128 + SIGINT, 0));  // 0 if the signal came too late.
  EXPECT_EQ(run("wc -l <ends").out, "2000001\n");
  EXPECT_THAT(folder.names(), UnorderedElementsAre("problem", "ends"));
}

TEST_F(Destinations, ABadOneIsRefusedBeforeTheWork) {
  succeed("touch a; ln a b; ln -s loop loop; ln -s missing/a astray");
  ASSERT_EQ(mknod(folder.path("socket").c_str(), S_IFSOCK | S_IRWXU, 0), 0);
  const std::vector<std::pair<std::string, std::string>> causes{
      {"/dev/fd/7 7>&-", "'/dev/fd/7': Bad file descriptor"},
      {"/dev/stdin <a", "'/dev/stdin': Bad file descriptor"},
      {"loop", "'loop': Too many levels of symbolic links"},
      {"astray", "'astray': No such file or directory"},
      {"a/b", "'a/b': Not a directory"},
      {"socket", "'socket': No such device or address"},
      {"a --junit b", "cannot both write to 'b'"},
      {"- --junit /dev/fd/1", "cannot both write to '/dev/fd/1'"}};
  for (const auto& [arguments, cause] : causes) {
    const Outcome outcome = run("sgdcheck audit pl/step-bound --json " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace sgdcheck::cli
