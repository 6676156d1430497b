#!/bin/sh
# Stands for a compiler. It prints a file, then runs the script <file>.after if there is one.
cd "$(dirname "$0")" || exit
cat "$1"
echo "0009 ABC on standard error" >&2
if [ -f "$1.after" ]; then exec sh "$1.after"; fi
