# shellcheck shell=bash
# Configures and builds build/, for scripts/demo, scripts/test and scripts/pack.

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
build=${OMPWARP_BUILD_DIR:-$root/build}

build_ompwarp() { # CMAKE_OPTION...
  local generator=(-G Ninja) log=$build/build.log
  [[ -e $build/CMakeCache.txt ]] && generator=()
  mkdir -p "$build"
  echo "Building ompwarp in $build; the first time takes a few minutes"
  { cmake -S "$root" -B "$build" "${generator[@]}" "$@" && cmake --build "$build"; } >"$log" 2>&1 ||
    { cat "$log" && return 1; }
}
