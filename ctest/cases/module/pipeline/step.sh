#!/bin/sh
# Makes the first file from the others, and reports the time that a file beside this script holds.
set -e
output=$1
shift
for input in "$@"; do test -f "$input.out"; done
cat "$(dirname "$0")/$output.time"
touch "$output.out"
