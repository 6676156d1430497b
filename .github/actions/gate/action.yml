name: Benchgate
description: Fails a pull request that is slower than its base, and records the default branch.

inputs:
  source:
    description: The folder of the top CMakeLists.txt.
    default: .
  build:
    description: The folder to build in.
    default: bench-build
  cmake-args:
    description: Further arguments for configuring, quoted as in a shell.
    default: ""
  ctest-args:
    description: Further arguments for ctest, quoted as in a shell.
    default: ""
  packages:
    description: Debian or Ubuntu packages that the project needs.
    default: ""
  history-branch:
    description: The branch that holds the history. Empty keeps none.
    default: bench-history
  name:
    description: Names the artifact, and tells this job's comment from another job's.
    default: bench-results
  comment:
    description: Whether to comment on the pull request.
    default: "true"
  token:
    description: The token for the comment.
    default: ${{ github.token }}
  merge:
    description: Whether to join the results of shards, in place of measuring.
    default: "false"

# Inputs reach the scripts as variables, never as part of a command. GITHUB_ACTION_PATH is right in
# a container too, which github.action_path is not.
runs:
  using: composite
  steps:
    - name: Install packages
      id: job
      shell: bash
      env:
        BENCH_CI_PACKAGES: ${{ inputs.packages }}
      run: |
        bash "$GITHUB_ACTION_PATH/../../../cmake/ci/packages.sh"
        python3 -Bu "$GITHUB_ACTION_PATH/../../../cmake/ci/gate.py" github describe

    - name: Restore the runner
      id: cache
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.job.outputs.key }}
        path: ${{ runner.temp }}/benchgate-runner

    - name: Build the runner
      shell: bash
      run: |
        export BENCH_CI_CACHE=$RUNNER_TEMP
        python3 -Bu "$GITHUB_ACTION_PATH/../../../cmake/ci/gate.py" github install

    # Saved now, because actions/cache saves nothing after a red gate.
    - name: Save the runner
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.job.outputs.key }}
        path: ${{ runner.temp }}/benchgate-runner

    - name: Download the shards
      if: inputs.merge == 'true'
      uses: actions/download-artifact@v7
      with:
        pattern: ${{ inputs.name }}-shard-*
        path: bench-shards
        merge-multiple: true

    - name: Restore the compiler's cache
      if: inputs.merge != 'true'
      uses: actions/cache/restore@v5
      with:
        key: benchgate-ccache-${{ inputs.name }}-${{ github.run_id }}
        restore-keys: benchgate-ccache-${{ inputs.name }}-
        path: ${{ inputs.build }}/benchgate/ccache

    - name: Run the benchmarks
      id: gate
      shell: bash
      env:
        BENCH_CI_SOURCE: ${{ inputs.source }}
        BENCH_CI_BUILD: ${{ inputs.build }}
        BENCH_CI_CMAKE_ARGS: ${{ inputs.cmake-args }}
        BENCH_CI_CTEST_ARGS: ${{ inputs.ctest-args }}
        BENCH_CI_HISTORY_BRANCH: ${{ inputs.history-branch }}
        BENCH_CI_NAME: ${{ inputs.name }}
        BENCH_CI_COMMENT: ${{ inputs.comment }}
        BENCH_CI_TOKEN: ${{ inputs.token }}
        BENCH_CI_MERGE: ${{ inputs.merge }}
      run: |
        export BENCH_CI_CACHE=$RUNNER_TEMP
        trap '[ ! -d "$BENCH_CI_BUILD/benchgate/ccache" ] || echo cached=true >>"$GITHUB_OUTPUT"' EXIT
        python3 -Bu "$GITHUB_ACTION_PATH/../../../cmake/ci/gate.py" github run

    - name: Save the compiler's cache
      if: ${{ !cancelled() && steps.gate.outputs.cached == 'true' }}
      uses: actions/cache/save@v5
      with:
        key: benchgate-ccache-${{ inputs.name }}-${{ github.run_id }}
        path: ${{ inputs.build }}/benchgate/ccache

    - name: Upload the reports
      if: ${{ !cancelled() && steps.job.outputs.reports != '' }}
      uses: actions/upload-artifact@v6
      with:
        name: ${{ inputs.name }}${{ steps.job.outputs.suffix }}
        path: ${{ steps.job.outputs.reports }}
        if-no-files-found: ignore
        overwrite: true
