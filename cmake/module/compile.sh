#!/bin/sh
# The compiler launcher of a slot. Through ccache, a file that both sides have is compiled once.

slot=${_BENCHGATE_SLOT:-}
[ -n "$slot" ] || exec "$@"
[ -n "${CCACHE_DIR:-}" ] || export CCACHE_DIR="$_BENCHGATE_CACHE" CCACHE_MAXSIZE=2G
for source; do :; done

# ccache shares between folders by making paths relative. That would undo a prefix map of the
# project's, and lead from a link to its target's neighbours.
case $* in *-prefix-map=*) exec "$_BENCHGATE_CCACHE" "$@" ;; esac
case $slot in *=*) exec "$_BENCHGATE_CCACHE" "$@" ;; esac
[ ! -L "$source" ] || exec "$_BENCHGATE_CCACHE" "$@"

# __FILE__ gets its whole path back, so a file that uses it is compiled for each side.
folder=$(pwd -P)
set -- "$@" "-fmacro-prefix-map==$folder/" -fmacro-prefix-map=/=/
up=
while [ "$folder" != "$slot" ] && [ -n "$folder" ]; do
  up=../$up
  folder=${folder%/*}
  set -- "$@" "-fmacro-prefix-map=$up=$folder/"
done

# Both sides' debug information names one slot, whichever compiled the file.
CCACHE_BASEDIR=$slot CCACHE_ABSSTDERR=1 exec "$_BENCHGATE_CCACHE" "$@" \
  "-fdebug-prefix-map=$slot=${slot%/*}/b"
