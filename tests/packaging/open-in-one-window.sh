#!/usr/bin/env bash
# Opens each file as a double click would, and checks that the same window comes to show it.
# usage: xvfb-run dbus-run-session open-in-one-window.sh FILE TITLE_PATTERN [FILE TITLE_PATTERN...]
set -euo pipefail
window=
trap '[[ -z $window ]] || kill "$(xdotool getwindowpid "$window")"' EXIT

while (($# > 0)); do
  gio open "$1"
  shown=$(timeout 120 xdotool search --sync --onlyvisible --name "$2")
  [[ $shown == "${window:=$shown}" ]]
  shift 2
done
