# shellcheck shell=bash
# What the scripts share. It writes to standard error only, and never changes directory.
set -euo pipefail

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
build=$root/build

say() { echo "sgdcheck: $*" >&2; }

# Of the packages for these purposes, those that dpkg does not know to be installed.
missing_packages() {
  local purpose packages installed
  for purpose in "$@"; do
    mapfile -t packages < <(sed -n "s/^$purpose\(:$(uname -m)\)\? //p" "$root/scripts/packages.txt" | tr ' ' '\n')
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${packages[@]}" 2>/dev/null |
      sed -n 's/^installed //p') || true
    printf '%s\n' "${packages[@]}" | grep -vxF "$installed" || true
  done
}

# Installs what is missing. Where it cannot, it says so and carries on: the libraries may have come
# from elsewhere.
install_packages() {
  local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || apt=(sudo "${apt[@]}")

  if command -v apt-get >/dev/null && command -v "${apt[0]}" >/dev/null; then
    say "installing ${missing[*]}"
    "${apt[@]}" update >&2 </dev/null || true  # One broken source need not stop the installation.
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 </dev/null && return
  fi
  say "cannot install packages here. If the build fails, install these (Debian's names):"
  say "  ${missing[*]}"
}

# One job per core, as far as the memory allows 1.5 GB for each.
job_count() {
  local bytes limit jobs
  bytes=$(($(sed -n 's/^MemAvailable: *\([0-9]*\).*/\1/p' /proc/meminfo) * 1024))
  limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null || true)
  if [[ $limit =~ ^[0-9]+$ ]] && ((limit < bytes)); then bytes=$limit; fi
  jobs=$((bytes / 1500000000))
  ((jobs <= $(nproc))) || jobs=$(nproc)
  echo $((jobs > 0 ? jobs : 1))
}

# shellcheck disable=SC2120  # CI passes options.
configure() { CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build" --log-level=WARNING "$@" >&2; }

# Builds one target, in silence if it is up to date. A second script waits for the first.
build_target() {
  mkdir -p "$build"
  {
    flock 9 && { [[ -f $build/build.ninja || -f $build/Makefile ]] || configure; } &&
      cmake --build "$build" --target "$1" --parallel "$(job_count)" |
      sed -u '/Re-checking globbed directories/d; /^ninja: no work to do/d'
  } 9>"$build/.lock" >&2 </dev/null || {
    say "the build failed: see the first error above. The packages that it needs are in $root/scripts/packages.txt."
    exit 2
  }
}
