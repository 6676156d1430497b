#!/bin/sh
# Answers as a Google Benchmark program of four cases does, and logs each full listing.
name=$(printf '%s\n' "$@" | sed -n 's/^--benchmark_filter=^\(.*\)\$$/\1/p')
case "$*" in
  *--help*) echo --benchmark_filter ;;
  *list_tests*) [ -n "$name" ] || { echo listed >>"$LISTINGS" && printf '%s\n' a b c d; } ;;
  *) echo "{\"benchmarks\": [{\"name\": \"$name\", \"real_time\": 5, \"time_unit\": \"ms\"}]}" ;;
esac
