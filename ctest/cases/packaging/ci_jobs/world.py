"""A project on a server, and the disks of the runners that check it out."""

import itertools
import json
import shutil
import subprocess

from harness import CHECKOUT, PREFIX, Case, Ran
from server import Server

# Valid to git, and harmful to a shell, a workflow command or a format string.
AWKWARD_BRANCH = "x$(touch${IFS}hacked)`id`;'\"%0A,é"


class World(Case):
    """`source` is the author's clone, and `origin` the server's repository."""

    def __init__(self, main="main"):
        super().__init__()
        self.main = main
        self.environment = {name: value for name, value in self.environment.items()
                            if not name.startswith(("CI_", "BENCH_CI_", "RUNNER_"))
                            and not name.lower().endswith("_proxy")}
        self.environment.update(GIT_CONFIG_GLOBAL="/dev/null", GIT_CONFIG_NOSYSTEM="1")
        self.server = Server(self.scratch)
        self.origin = self.scratch / "origin.git"
        self.numbers = itertools.count()
        self.make_tool()
        self.stand_in_for_apt()
        for script in self.source.glob("*.py"):
            script.unlink()
        self.git("init", "--bare", self.origin)
        self.git("init", f"--initial-branch={main}")
        self.write(".gitignore", "*.json\n")
        self.change("Start", mine=1, theirs=1)

    def make_tool(self):
        """The real scripts, in a Benchgate whose build only copies the one under test."""
        self.tool = self.scratch / "tool"
        for folder in ".github", "cmake/ci":
            shutil.copytree(CHECKOUT / folder, self.tool / folder)
        self.write("../tool/ctest/packages.sh", (CHECKOUT / "ctest/packages.sh").read_text())
        self.write("../tool/CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.22)
            project(Benchgate NONE)
            set(CMAKE_INSTALL_MESSAGE NEVER)
            file(APPEND "{self.scratch}/builds" "built\\n")
            install(DIRECTORY "{PREFIX}/share/cmake" DESTINATION share)
            install(CODE [[file(MAKE_DIRECTORY "${{CMAKE_INSTALL_PREFIX}}/bin")
              file(CREATE_LINK "{PREFIX}/bin/benchgate" "${{CMAKE_INSTALL_PREFIX}}/bin/benchgate"
                   SYMBOLIC)]])""")
        self.git("init", "--initial-branch=main", self.tool)
        self.git("-C", self.tool, "add", "--all")
        self.git("-C", self.tool, "commit", "--message", "Benchgate")

    def stand_in_for_apt(self):
        for name, script in {"dpkg-query": "exit 1", "sudo": 'exec "$@"',
                             "apt-get": f'echo "$@" >>"{self.scratch}/apt"'}.items():
            self.write(f"../bin/{name}", f"#!/bin/sh\n{script}\n")
            (self.scratch / "bin" / name).chmod(0o755)
        self.environment["PATH"] = f"{self.scratch}/bin:{self.environment['PATH']}"

    def builds(self):
        return self.read("../builds").count("built")

    def sha(self, name="HEAD"):
        return self.git("rev-parse", name).stdout.strip()

    def change(self, message, **counts):
        for name, count in counts.items():
            self.write(f"{name}.txt", "step\n" * count)
        self.commit(message)
        return self.sha()

    def idle(self, commits):
        for _ in range(commits):
            self.git("commit", "--allow-empty", "--message", f"Idle {next(self.numbers)}")

    def diverge(self, mine=1, message="My change"):
        """Makes the branch `topic`, while someone else slows the default branch down."""
        fork = self.sha()
        self.git("switch", "--create", "topic")
        self.change(message, mine=mine)
        self.idle(1)
        self.git("switch", self.main)
        self.change("Their slowdown", theirs=2)
        return fork

    def merged(self, onto=None):
        """What a server makes to test `topic` with: a merge commit that is on no branch."""
        self.git("switch", "--detach", onto or self.main)
        self.git("merge", "--no-ff", "--no-edit", "topic")
        return self.sha()

    def squashed(self):
        self.git("switch", "--detach", self.main)
        self.git("merge", "--squash", "topic")
        self.git("commit", "--message", "The title alone")
        return self.sha()

    def rebased(self, onto):
        self.git("switch", "--detach", "topic")
        self.git("rebase", onto)
        return self.sha()

    def check_out(self, commit, disk=None, depth=1):
        """As both services do. A named disk keeps all that an earlier job left on it."""
        self.git("push", "--force", self.origin, "refs/heads/*:refs/heads/*",
                 "refs/tags/*:refs/tags/*", f"{commit}:refs/tested/{commit}")
        folder = self.scratch / (disk or f"disk {next(self.numbers)}") / "work"
        if not folder.exists():
            self.git("init", folder)
            self.git("-C", folder, "remote", "add", "origin", self.origin.as_uri())
        self.git("-C", folder, "fetch", "--no-tags", *([f"--depth={depth}"] if depth else []),
                 "origin", commit)
        self.git("-C", folder, "checkout", "--force", commit)
        self.git("-C", folder, "submodule", "update", "--init", "--depth=1")
        return folder

    def shell(self, folder, script, variables):
        return subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=folder, check=False,
                              env={**self.environment, **variables}, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def stored_runs(self):
        listed = self.git("-C", self.origin, "ls-tree", "-rz", "--name-only", "bench-history")
        return listed.stdout.split("\0")[:-1]

    def on_push(self, script):
        self.write("../origin.git/hooks/pre-receive", f"#!/bin/sh\n{script}\n")
        (self.origin / "hooks/pre-receive").chmod(0o755)


class Job(Ran):
    def __init__(self, steps, folder):
        status = next((step.returncode for step in steps if step.returncode), 0)
        super().__init__(subprocess.CompletedProcess(
            ["job"], status, b"".join(step.stdout for step in steps), b""))
        self.folder = folder

    def report(self, name):
        return (self.folder / "bench-results" / name).read_text(encoding="utf-8")

    def compared(self, base, **verdicts):
        """Rows that are not named must be ok."""
        results = json.loads(self.report("results.json"))
        found = {each["row"]: each["verdict"] for each in results["figures"]}
        self._check(found == {"mine": "ok", "theirs": "ok", **verdicts}, f"{verdicts}, not {found}")
        return self._check(base[:7] in results["against"], f"{base}, not {results['against']}")
