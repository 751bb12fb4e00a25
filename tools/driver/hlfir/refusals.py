"""The valid directives that flang refuses only in some programs. Its errors say where, and
directives.py then writes those in other words."""

from __future__ import annotations

import os
import re

from .. import Problem
from .words import Clauses, items_of

ERROR = re.compile(r"(?m)^(.*):(\d+):\d+: error: (.*)$")
# It sees all units of a file as one, and remembers each clause that ever named a variable.
REASONS = {
    "requires": r"REQUIRES directive with '(\w+)' clause found lexically after device construct",
    "mapped": r"Variable '(\w+)' may not appear on both MAP and (?:FIRST)?PRIVATE clauses",
    "pointer": r"Variable '(\w+)' in IS_DEVICE_PTR clause must be of type C_PTR",
    "nested": r"A worksharing region may not be closely nested()",
}
CYCLE = re.compile(
    r"(?m)^(.*):(\d+):\d+: error: CYCLE to construct outside of [A-Z ]*(?:DO|SIMD|LOOP|DISTRIBUTE) "
    r".*\n(?: .*\n)*.*:(\d+):\d+: Enclosing"
)
MAP_FLAGS = {
    "to": "to",
    "from": "from",
    "tofrom": "to|from",
    "alloc": "storage",
    "always": "always",
}


def without(clauses: Clauses, kinds: tuple[str, ...], name: str) -> tuple[Clauses, list[str]]:
    """Takes a variable off clauses of some kinds. Also returns the modifiers of each."""
    rest: Clauses = []
    found: list[str] = []
    for kind, text in clauses:
        *modifiers, items = items_of(text, ":")
        others = [item for item in items_of(items) if item.lower() != name]
        if kind not in kinds or others == items_of(items):
            rest.append((kind, text))
            continue
        found.append(",".join(modifiers).lower())
        rest += [(kind, ": ".join([*modifiers, ", ".join(others)]))] if others else []
    return rest, found


class Refusals:
    def __init__(self, path: str) -> None:
        self.path = path
        self.errors: set[tuple[int, str, str]] = set()  # a line, a reason and a name
        self.cycles: set[tuple[int, int]] = set()  # the lines of a `cycle` and of its directive
        # What is left to the HLFIR, by the line of `target` and a variable's name.
        self.maps: dict[tuple[int, str], str] = {}
        self.privates: set[tuple[int, str]] = set()

    def learn(self, messages: str) -> bool:
        """Returns whether another try may get further."""
        known, own = len(self.errors) + len(self.cycles), os.path.basename(self.path)
        messages = re.sub(r"\x1b\[[\d;]*m", "", messages)
        for path, line, text in ERROR.findall(messages):
            for reason, pattern in REASONS.items():
                found = re.match(pattern, text)
                if found and os.path.basename(path) == own:
                    self.errors.add((int(line), reason, found[1].lower()))
        for path, line, directive in CYCLE.findall(messages):
            if os.path.basename(path) == own:
                self.cycles.add((int(line), int(directive)))
        return len(self.errors) + len(self.cycles) > known

    def names(self, lines: range, reason: str) -> list[str]:
        return sorted({name for at, why, name in self.errors if at in lines and why == reason})

    def reword(self, clauses: Clauses, lines: range) -> Clauses:
        for name in self.names(lines, "pointer"):  # OpenMP 5.1 gives it that meaning
            clauses, found = without(clauses, ("is_device_ptr",), name)
            clauses += [("has_device_addr", name)] * bool(found)
        for name in self.names(lines, "mapped"):
            unmapped, maps = without(clauses, ("map",), name)
            shared, privates = without(clauses, ("private", "firstprivate"), name)
            modifiers = {word for each in maps for word in items_of(each or "tofrom")}
            if maps and not privates and modifiers <= MAP_FLAGS.keys():
                flags = "|".join(MAP_FLAGS[each] for each in sorted(modifiers))
                clauses, self.maps[lines[0], name] = (
                    unmapped,
                    flags + "|to|from" * (flags == "always"),
                )
            elif privates and not maps:
                clauses = shared
                self.privates.add((lines[0], name))
        return clauses

    def check_requirements(self, required: str) -> None:
        """A `requires` that was left out must only have repeated an earlier one."""
        for line, reason, name in sorted(self.errors):
            if reason == "requires" and name not in required:
                raise Problem(
                    f"{self.path}:{line}: flang needs `requires {name}` ahead of all device "
                    "constructs in a file. Put it in the file's first procedure too."
                )
