#!/usr/bin/env bash
# Installs what the runner and these scripts need, and the project's BENCH_CI_PACKAGES.
set -euo pipefail
# shellcheck source=ctest/packages.sh
source "$(dirname "$0")/../../ctest/packages.sh"

wanted=${BENCH_CI_PACKAGES:-}
read -ra for_project <<<"${wanted//$'\n'/ }"
install_missing ca-certificates git python3 cmake ninja-build g++ pkg-config libfmt-dev \
  libpugixml-dev rapidjson-dev libcli11-dev libpcre2-dev libutf8proc-dev libyaml-dev libffi-dev \
  libdw-dev ccache "${for_project[@]}"
