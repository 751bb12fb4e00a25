"""flang refuses a plain `cycle` in the loops of most directives, but takes one that names its loop.
If these edits miss their aim, the names do not match, and flang still refuses the program."""

from __future__ import annotations

import re

START, END = r"(?i)(?:^|;)[\s\d]*", r"(?=\s*(?:$|;))"  # of a statement, with its label
DO = re.compile(rf"{START}(?:(\w+)\s*:\s*)?(do)\b(?!\s*[=(%\d])")
END_DO = re.compile(rf"{START}end\s*do(?:\s+\w+)?{END}")
CYCLE = re.compile(rf"(?i)\bcycle{END}")

Edit = tuple[int, int, str]  # a line, a column and what to insert there


def code_of(line: str, is_fixed: bool) -> str:
    """Without comments and the text of strings."""
    if is_fixed and line[:1] in "cC*":
        return ""
    line = re.sub(r"'[^']*'|\"[^\"]*\"", lambda text: "'" * len(text[0]), line)
    return line.partition("!")[0].rstrip()


def name_loop(code: list[str], directive: int) -> tuple[str, list[Edit]]:
    """The name of the loop after a directive, and the edits that give it one."""
    name, depth = f"ompw_{directive}", 0
    edits: list[Edit] = []
    for number, line in enumerate(code[directive:], directive):
        for loop in DO.finditer(line):
            if not depth and loop[1]:
                return loop[1], []
            edits += [(number, loop.start(2), f"{name}: ")] * (not depth)
            depth += 1
        for end in END_DO.finditer(line):
            depth -= 1
            if depth <= 0:
                return name, [*edits, (number, end.end(), f" {name}")]
    return name, []


def name_cycles(lines: list[str], cycles: set[tuple[int, int]], width: int | None) -> list[str]:
    """`cycles` has the numbers of statements and their directives. Fixed form has a `width`."""
    code, result = [code_of(line, bool(width)) for line in lines], lines.copy()
    edits: set[Edit] = set()
    for statement, directive in cycles:
        name, naming = name_loop(code, directive)
        for number, line in enumerate(code[statement - 1 :], statement - 1):
            if cycle := CYCLE.search(line):
                edits |= {*naming, (number, cycle.end(), f" {name}")}
                break
    for number, column, text in sorted(edits, reverse=True):
        result[number] = result[number][:column] + text + result[number][column:]
        if width and len(code_of(result[number], True)) > width:
            return lines
    return result
