#!/usr/bin/env python3
"""Sums up Meson's testlog.json by test case; Meson itself counts whole programs."""

import json
import re
import sys
from collections import Counter


def count_cases(result: str, output: str) -> Counter[str]:
    cases: Counter[str] = Counter()
    for line in re.findall(r"^(?:not )?ok\b.*", output, re.MULTILINE):
        if re.search(r"# (SKIP|TODO)", line, re.IGNORECASE):
            cases["skipped"] += 1
        else:
            cases["passed" if line.startswith("ok") else "failed"] += 1
    # A program that crashes or leaks fails without saying "not ok".
    if result not in ("OK", "SKIP", "EXPECTEDFAIL"):
        cases["failed"] = max(cases["failed"], 1)
    elif not cases:
        cases["skipped" if result == "SKIP" else "passed"] = 1
    return cases


def main() -> None:
    total: Counter[str] = Counter()
    with open(sys.argv[1], encoding="utf-8") as log:
        for program in map(json.loads, log):
            total += count_cases(program["result"], program.get("stdout") or "")
    print(", ".join(f"{total[kind]} {kind}" for kind in ("passed", "failed", "skipped")))


if __name__ == "__main__":
    main()
