"""docs/architecture.md and docs/lookup/files.md agree with the source."""

import re

from harness import CHECKOUT

SOURCE = CHECKOUT / "src"
page = (CHECKOUT / "docs/architecture.md").read_text(encoding="utf-8")

order = re.findall(r"^\| `(\w+)/` \|", page, re.M)
assert sorted(order) == sorted(path.name for path in SOURCE.iterdir() if path.is_dir())
for place, folder in enumerate(order):
    for path in [*(SOURCE / folder).rglob("*.h"), *(SOURCE / folder).rglob("*.cpp")]:
        text = path.read_text(encoding="utf-8")
        for included in re.findall(r'^#include "(\w+)/', text, re.M):
            assert included not in order[place + 1:], f"{path} includes {included}/"

for name in re.findall(r"`((?:\w+/)+\w+\.(?:h|cpp))`", page):
    assert (SOURCE / name).exists(), f"there is no src/{name}"

files = (CHECKOUT / "docs/lookup/files.md").read_text(encoding="utf-8")
codes = re.findall(r"^  (\w+),$", (SOURCE / "model/reason.h").read_text(encoding="utf-8"), re.M)
assert codes == re.findall(r'"(\w+)"', (SOURCE / "model/reason.cpp").read_text(encoding="utf-8"))
for code in codes:
    assert f"`{code}`" in files, f"docs/lookup/files.md lacks the reason {code}"
