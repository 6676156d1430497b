"""The GitHub action and the GitLab template, run against local repositories and a mock API."""

import importlib.util

from harness import skip
from two_commits import run_checks

if not importlib.util.find_spec("yaml"):
    skip("PyYAML is not installed")

import github_checks  # noqa: E402
import gitlab_checks  # noqa: E402
import script_checks  # noqa: E402

run_checks(*github_checks.ALL, *gitlab_checks.ALL, *script_checks.ALL)
