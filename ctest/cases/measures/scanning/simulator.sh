#!/bin/sh
# Prints program.txt, or copies it to the file that is named.
program=$(dirname "$0")/program.txt
[ "$NO_COLOR" = 1 ] || exit 9
if [ $# = 0 ]; then
  cat "$program"
elif [ -z "$FORGETFUL" ]; then
  cp "$program" "$1"
fi
exit "${STATUS:-0}"
