#!/bin/sh
# Prints one step. The benchmark that HOLD names first waits until the case lets it go.
if [ "$1" = "${HOLD:-}" ]; then
  touch held
  while [ -e held ]; do sleep 0.05; done
fi
echo step
