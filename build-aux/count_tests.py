"""Sums up Meson's testlog.json by test case; Meson's own summary counts programs."""
import json
import sys
from collections import Counter


def count(result: str, output: str) -> Counter[str]:
    """The cases in one program's TAP output. A crash or a timeout counts as a failed case."""
    cases: Counter[str] = Counter()
    for line in output.splitlines():
        if line.startswith("not ok"):
            cases["failed"] += 1
        elif line.startswith("ok"):
            cases["skipped" if "# SKIP" in line else "passed"] += 1
    if result not in ("OK", "SKIP"):
        cases["failed"] = max(cases["failed"], 1)
    elif not cases:
        cases["passed" if result == "OK" else "skipped"] = 1
    return cases


def main(path: str) -> None:
    total: Counter[str] = Counter()
    with open(path, encoding="utf-8") as log:
        for program in map(json.loads, log):
            total += count(program["result"], program.get("stdout") or "")
    print(f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped")


if __name__ == "__main__":
    main(sys.argv[1])
