# Builds the three installers. The macOS and Windows jobs are untested.
name: Packages

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

env:
  QCUSTOMPLOT: https://www.qcustomplot.com/release/2.1.1/QCustomPlot-source.tar.gz

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates dpkg-dev file
      - uses: actions/checkout@v4
      - run: ./check
      - run: cpack
        working-directory: build
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: build/*.deb
          if-no-files-found: error

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - run: brew install ninja pkgconf qt eigen@3 htslib libdeflate fast_float libarchive
      - run: curl -fL "$QCUSTOMPLOT" | tar -xz -C "$RUNNER_TEMP"
      - run: |
          cmake -B build -G Ninja -DQCUSTOMPLOT_SOURCES="$RUNNER_TEMP/qcustomplot-source" \
            -DCMAKE_PREFIX_PATH="$(brew --prefix qt);$(brew --prefix eigen@3);$(brew --prefix libarchive)"
          cmake --build build --target fitcanyon fitcanyon_desktop
          build/bin/fitcanyon simulate "$RUNNER_TEMP/example"
          build/bin/fitcanyon tree "$RUNNER_TEMP/example/simulated.fitcanyon"
      - run: cpack
        working-directory: build
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: build/*.dmg
          if-no-files-found: error

  windows:
    runs-on: windows-latest
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          pacboy: >-
            gcc:p cmake:p ninja:p pkgconf:p nsis:p qt6-base:p qt6-charts:p qt6-svg:p
            eigen3:p htslib:p libdeflate:p fast_float:p libarchive:p
      - run: curl -fL "$QCUSTOMPLOT" | tar -xz -C /tmp
      - run: |
          cmake -B build -G Ninja -DQCUSTOMPLOT_SOURCES=/tmp/qcustomplot-source
          cmake --build build --target fitcanyon fitcanyon_desktop
          build/bin/fitcanyon simulate /tmp/example
          build/bin/fitcanyon tree /tmp/example/simulated.fitcanyon
      - run: cpack
        working-directory: build
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: build/*.exe
          if-no-files-found: error
