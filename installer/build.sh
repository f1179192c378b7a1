#!/usr/bin/env bash
# Sourced by the entry scripts: installs what is missing on Debian or Ubuntu, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# shellcheck disable=SC2034 # The entry scripts use it.
build_packages=(g++ cmake ninja-build pkg-config qt6-base-dev qt6-charts-dev qt6-svg-dev qt6-qpa-plugins libgl-dev
    libqt6opengl6-dev libqcustomplot-dev libeigen3-dev libhts-dev libdeflate-dev libfast-float-dev libarchive-dev
    bedops ca-certificates fonts-dejavu-core)

# Messages go to standard error, so that a command's own output can be piped.
install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        return
    fi
    local missing=() package sudo=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    if ((${#missing[@]} > 0)); then
        echo "Installing: ${missing[*]}"
        ((EUID == 0)) || sudo=(sudo)
        "${sudo[@]}" apt-get update -qq
        "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
    fi >&2
}

# build_targets TARGET... Options for CMake come from the array cmake_options.
build_targets() {
    if [[ ! -f $build/build.ninja || -n ${cmake_options[*]:-} ]]; then
        cmake -S "$root" -B "$build" -G Ninja "${cmake_options[@]}" >&2
    fi
    # A compiler needs up to 2 GB for a folder of sources.
    local jobs
    jobs=$(awk -v cores="$(nproc)" '/MemTotal/ { fit = int($2 / 2000000) + 1; print fit < cores ? fit : cores }' /proc/meminfo)
    cmake --build "$build" --parallel "$jobs" --target "$@" | sed -u '/no work to do\|Re-checking globbed/d' >&2
}
