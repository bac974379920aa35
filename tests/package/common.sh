# shellcheck shell=bash
# Works in a temporary folder that holds a copy of examples/cpp, as a user's project.
# shellcheck source=scripts/common.sh
source "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/../../scripts/common.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$root/examples/cpp" "$work/project"
cd "$work" || exit

export CMAKE_GENERATOR=Ninja
# ensmallen is slow to compile, and is tested in the tree.
unset SGDCHECK_OPTIMIZERS

fail() {
  say "$*"
  exit 1
}

build_and_test_project() {
  cmake --build project-build --parallel "$(job_count)"
  ctest --test-dir project-build --output-on-failure --no-tests=error
}
