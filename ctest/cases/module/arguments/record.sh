#!/bin/sh
printf '%s\0' "$@" "$ODD" "$(cat)" >seen
