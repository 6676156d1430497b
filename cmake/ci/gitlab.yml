# Gates merge requests and records the default branch. docs/guides/ci.md lists the variables.

# Defaults stand here, where the including file's own variables replace them.
variables:
  BENCH_CI_SOURCE: .
  BENCH_CI_BUILD: bench-build
  BENCH_CI_HISTORY_BRANCH: bench-history

.benchgate:
  image: debian:stable
  rules:
    - if: $CI_MERGE_REQUEST_IID
    - if: $CI_EXTERNAL_PULL_REQUEST_IID
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    BENCH_CI_NAME: $CI_JOB_NAME
    BENCH_CI_CACHE: .cache
  cache:
    key: benchgate-$CI_JOB_NAME_SLUG
    paths: [.cache/benchgate-runner, $BENCH_CI_BUILD/benchgate/ccache]
    when: always
  script:
    - command -v git || { apt-get update -qq && apt-get install -qq --yes git ca-certificates; }
    - tool=$(mktemp -d) && trap 'rm -rf "$tool"' EXIT
    - git init --quiet "$tool"
    - git -C "$tool" fetch --quiet --depth=1 -- "${BENCH_CI_URL:?}" "${BENCH_CI_REF:?}"
    - git -C "$tool" checkout --quiet FETCH_HEAD
    - bash "$tool/cmake/ci/packages.sh"
    - python3 -Bu "$tool/cmake/ci/gate.py" gitlab run || exit $?
  allow_failure:
    exit_codes: [78] # inconclusive
  artifacts:
    when: always
    paths: [bench-results/, bench-shards/]
    reports:
      junit: bench-results/junit.xml
      codequality: bench-results/code-quality.json

benchgate:
  extends: .benchgate
  artifacts:
    expose_as: Benchmarks
    paths: [bench-results/]
