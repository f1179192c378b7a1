#!/usr/bin/env bash
# Remakes docs/images. Needs xvfb, xdotool, openbox and imagemagick.
#   xvfb-run -s '-screen 0 1360x820x24' docs/screenshots.sh HUMAN.fitcanyon
# The project is the real-data example of docs/commands.md, with its tree fitted.
set -euo pipefail
images=$(cd "$(dirname "$0")" && pwd)/images
program=$images/../../build/bin/fitcanyon
home=$(mktemp -d)
export HOME=/home/you XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home XDG_CACHE_HOME=$home XDG_RUNTIME_DIR=$home
trap 'jobs -p | xargs -r kill; rm -rf "$home"' EXIT

open_window() {
    "$program" "$@" &
    window=$!
    sleep 5
}
click() { xdotool mousemove "$1" "$2" click 1 mousemove 700 8; }
shoot() {
    sleep 3
    import -window root -colors 255 "PNG8:$images/$1.png"
}

openbox &
sleep 2
open_window "$1" --locus chr11:5,240,001-5,320,000
shoot hbb
kill "$window"
wait "$window" || true

open_window
click 680 335
shoot public-data
xdotool key Escape
sleep 1
click 680 278
sleep 8
shoot tree
xdotool key ctrl+3
shoot canyon
xdotool key ctrl+4
sleep 3
click 600 400
shoot locus
