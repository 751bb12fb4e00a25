"""Runs a program with planted faults, and holds its reports to the comments in its source.

Usage: judge.py SOURCE PROGRAM [ARGUMENT]...

A line with the comment `finds: REGEX` must have one report, which matches. There `@name` stands
for the place of the comment `at: name`, and a lone `@` for the line's own. Nothing else may be
reported. With a seed the two accesses of a race may change places, so only the lines must match.
That also holds for `either: REGEX`, where host threads decide which comes first.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
from pathlib import Path


def expected_reports(source: Path) -> list[tuple[set[int], str | None]]:
    lines = list(enumerate(source.read_text().splitlines(), 1))
    labels = {m[1]: number for number, text in lines if (m := re.search(r" at: (\w+)", text))}
    reports: list[tuple[set[int], str | None]] = []
    for number, text in lines:
        # A comment alone on its line is about the next one.
        number += bool(re.match(r"\s*(//|!) ", text))
        for kind, pattern in re.findall(r" (finds|either): (.*)", text):
            places = {**labels, "": number}
            named = {number, *(places[name] for name in re.findall(r"@(\w*)", pattern))}
            for name in sorted(places, key=len, reverse=True):
                pattern = pattern.replace(f"@{name}", rf"\S*{source.name}:{places[name]}\b")
            is_exact = kind == "finds" and "OMPWARP_SEED" not in os.environ
            reports.append((named, rf"{source.name}:{number}: .*{pattern}" if is_exact else None))
    return reports


def main() -> int:
    source = Path(sys.argv[1])
    environment = {**os.environ, "OMP_TARGET_OFFLOAD": "mandatory"}
    result = subprocess.run(
        sys.argv[2:], capture_output=True, text=True, env=environment, check=False
    )
    print(result.stderr, end="")
    expected = expected_reports(source)
    *reports, summary = result.stderr.splitlines() or [""]
    problems = []
    for lines, pattern in expected:
        if pattern is None:
            found = [
                report
                for report in reports
                if lines <= set(map(int, re.findall(rf"{source.name}:(\d+)", report)))
            ]
        else:
            found = [report for report in reports if re.search(pattern, report)]
        if found:
            reports.remove(found[0])
        else:
            problems.append(f"missing: {pattern or sorted(lines)}")
    problems += [f"unexpected: {report}" for report in reports]
    if not expected or summary != f"ompwarp: --check found {len(expected)} faults.":
        problems.append(f"the last line does not count {len(expected)} faults")
    if result.returncode != 1:
        problems.append(f"the exit status is {result.returncode}")
    print(*problems, sep="\n")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
