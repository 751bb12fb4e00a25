"""Rewrites the directives that flang refuses before it writes any HLFIR, in a copy of the source."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from .cycles import name_cycles
from .refusals import Refusals
from .words import Clauses, clauses_of, in_plain_words, items_of, spell, split_sections

STEP_PROCEDURE = "ompw_section_step"
CONSTANT_DIRECTIVE = re.compile(
    r"allocate\s*\(([\w\s,]+)\)\s*allocator\s*\(\s*omp_const_mem_alloc\s*\)", re.IGNORECASE
)
MAPS_SCALARS = re.compile(
    r"(?!tofrom|default|none)\w+\s*(:\s*(scalar|aggregate|all))?", re.IGNORECASE
)
TASK_WORDS = re.compile(  # without `default`. Any other word may be a macro that hides clauses.
    r"task(loop)?|parallel|mas(ked|ter)|simd(len)?|(first|last)?private|shared|depend|if|final"
    r"|untied|mergeable|priority|affinity|collapse|grainsize|num_(tasks|threads)|nogroup|safelen"
)
FIXED_WIDTH, FIXED_START = 72, 6


class LastPrivate(NamedTuple):
    lines: range
    names: list[str]
    has_target: bool


def without_steps(item: str) -> tuple[str, list[str]]:
    """A section without its steps, and the statements that tell them to the runtime."""
    *parents, last = items_of(item, "%")
    name, _, subscripts = last.partition("(")
    triplets = [items_of(each, ":") for each in items_of(subscripts[:-1])]
    calls = [
        f"call {STEP_PROCEDURE}({number}_4, int({parts[2]}, 8))"
        for number, parts in enumerate(triplets)
        if len(parts) == 3
    ]
    plain = f"{name}({', '.join(':'.join(parts[:2]) for parts in triplets)})"
    return "%".join([*parents, plain]), calls


def partly_mapped(clauses: Clauses) -> set[str]:
    lists = [items_of(items.lower(), ":")[-1] for name, items in clauses if name == "map"]
    items = {item for each in lists for item in items_of(each)}
    return {items_of(item, "%")[0] for item in items} - items


class Source:
    def __init__(self, path: str, is_fixed: bool, refusals: Refusals) -> None:
        self.path, self.is_fixed, self.refusals = path, is_fixed, refusals
        self.loops: list[tuple[range, bool]] = []  # each `loop`, and whether it has `lastprivate`
        self.open_sections: list[bool] = []  # whether each open `parallel sections` is split
        self.last_privates: list[LastPrivate] = []
        self.first_privates: set[tuple[int, str]] = set()  # a line of `target`, and a name
        self.partly_mapped: set[tuple[int, str]] = set()  # the same, if `map` has only components
        self.default_maps: set[int] = set()  # the lines of `target` whose defaultmap covers scalars
        self.has_target_privates = False
        # The names in `firstprivate`, by the line of each task that has no `default` clause.
        self.task_copies: dict[int, set[str]] = {}
        self.constants: list[tuple[str, str]] = []  # a module and its variable
        self.uncounted: set[tuple[str, int]] = set()  # what the host's HLFIR shows
        self.module = ""

    def statement(self, text: str, sentinel: str) -> list[str]:
        if not self.is_fixed:
            return [f"{sentinel} {text}"]
        room = FIXED_WIDTH - FIXED_START
        pieces = [text[start : start + room] for start in range(0, len(text), room)]
        return [f"{sentinel:5}{'&' if n else ' '}{piece}" for n, piece in enumerate(pieces)]

    def split_update(self, clauses: Clauses) -> list[str]:
        """One directive for each section that has a step."""
        others = [each for each in clauses if each[0] not in ("to", "from")]
        lines: list[str] = []
        has_step = False
        for direction, text in (each for each in clauses if each not in others):
            *modifiers, items = items_of(text, ":")
            for item in items_of(items):
                plain, calls = without_steps(item)
                has_step |= bool(calls)
                clause = (direction, ": ".join([*modifiers, plain if calls else item]))
                for call in calls:
                    lines += self.statement(call, "")
                lines += self.statement(spell([*others, clause]), "!$omp")
        return lines if has_step else []

    def rewrite_directive(self, text: str, lines: range, is_whole: bool) -> list[str]:
        """The lines that replace a directive; none to keep it."""
        clauses = clauses_of(text)
        words = [name for name, _ in clauses]
        if (constant := CONSTANT_DIRECTIVE.fullmatch(text.strip())) and self.module:
            self.constants += [(self.module, name) for name in items_of(constant[1].lower())]
            return self.statement(f"declare target({constant[1]})", "!$omp")
        if words[0] == "end" and words[-2:] in (["end", "loop"], ["teams", "loop"]):
            return ["!"]  # it is optional, and the construct may get another name
        if words[:2] == ["target", "update"]:
            return self.split_update(clauses)
        if self.refusals.names(lines, "requires"):
            return ["!"]
        if words[0] == "loop" and ("bind", "thread") in clauses_of(text.lower()):
            # flang would share it out, or refuse it in `teams`.
            rest = [each for each in clauses[1:] if each[0] not in ("bind", "order")]
            is_plain = all(name in ("collapse", "lastprivate") for name, _ in rest)
            return ["!"] if is_plain else self.statement(spell([("simd", ""), *rest]), "!$omp")
        if words[:2] == ["parallel", "sections"]:
            self.open_sections.append(bool(self.refusals.names(lines, "nested")))
            if self.open_sections[-1]:
                parts = split_sections(in_plain_words(clauses))
                return [line for each in parts for line in self.statement(spell(each), "!$omp")]
        if (
            words == ["end", "parallel", "sections"]
            and self.open_sections
            and self.open_sections.pop()
        ):
            return self.statement("end sections", "!$omp") + self.statement("end parallel", "!$omp")
        new = self.refusals.reword(in_plain_words(clauses), lines)
        if words[0] == "loop":
            self.loops.append((lines, "lastprivate" in words))
            new = [each for each in new if each[0] != "lastprivate"]
        lists = [items.lower() for name, items in new if name == "lastprivate"]
        if "distribute" in words and lists and not any(":" in each for each in lists):
            names = [name for each in lists for name in items_of(each)]
            self.last_privates.append(LastPrivate(lines, names, "target" in words))
            new = [("private" if name == "lastprivate" else name, each) for name, each in new]
        lists = [items.lower() for name, items in new if name == "firstprivate"]
        copied = {name for each in lists for name in items_of(each)}
        is_task = "task" in words or "taskloop" in words
        if is_task and is_whole and all(map(TASK_WORDS.fullmatch, words)):
            self.task_copies[lines[0]] = copied
        copied = copied if "target" in words else set()
        self.first_privates |= {(lines[0], name) for name in copied}
        if any(name == "defaultmap" and MAPS_SCALARS.fullmatch(items) for name, items in new):
            self.default_maps.add(lines[0])
        is_alone = "target" in words and not {"teams", "parallel"}.intersection(words)
        self.has_target_privates |= bool(copied) or (is_alone and "private" in words)
        parents = partly_mapped(new) if "target" in words and is_whole else set()
        self.partly_mapped |= {(lines[0], name) for name in parents}
        # Rewriting also fixes the directive's line, whatever markers the source has.
        is_noted = lines[0] in self.default_maps or lines[0] in self.task_copies
        is_rewritten = new != clauses or is_noted or copied or parents
        return self.statement(spell(new), "!$omp") if is_rewritten else []

    def read_directive(self, lines: list[str], first: int) -> tuple[str, int]:
        """The text of the directive that starts at a line, if any, and the line after it."""
        text, end = "", first
        sentinel = r"(?i)[!c*]\$omp(.)(.{0,66})" if self.is_fixed else r"(?i)\s*!\$omp(\s*&|\s)(.*)"
        for number in range(first, len(lines)):
            found = re.match(sentinel, lines[number])
            if text and not found and re.match(r"\s*(!|$)", lines[number]):
                continue
            if not found or (text and self.is_fixed and found[1] in " 0"):
                break
            piece = found[2].partition("!")[0].rstrip()
            text += " " * (not self.is_fixed and "&" not in found[1]) + piece.rstrip("&")
            end = number + 1
            if not self.is_fixed and not piece.endswith("&"):
                break
        return text, max(end, first + 1)

    def goes_on(self, lines: list[str], end: int) -> bool:
        """Whether a directive has more clauses after a line of the preprocessor."""
        if not self.is_fixed:
            return bool(re.search(r"&\s*(!.*)?$", lines[end - 1]))
        following = next((line for line in lines[end:] if not line.startswith("#")), "")
        return bool(re.match(r"(?i)[!c*]\$omp[^ 0]", following))

    def rewrite(self, copy: str) -> list[str]:
        """Returns what names the source to flang."""
        try:
            with open(self.path, encoding="latin-1") as file:
                lines = file.read().removeprefix("\xef\xbb\xbf").split("\n")
        except OSError:  # flang says why
            return [self.path]
        path = os.fsencode(self.path).decode("latin-1")
        result, number, is_changed = [f'# 1 "{path}"'], 0, bool(self.refusals.cycles)
        if is_changed:
            lines = name_cycles(lines, self.refusals.cycles, FIXED_WIDTH if self.is_fixed else None)
        while number < len(lines):
            if module := re.fullmatch(r"(?i)\s*module\s+(\w+)\s*(!.*)?", lines[number]):
                self.module = module[1].lower()
            text, end = self.read_directive(lines, number)
            new = []
            if text.strip(" ,"):
                is_whole = not self.goes_on(lines, end)
                new = self.rewrite_directive(text, range(number + 1, end + 1), is_whole)
                if new and not is_whole and not self.is_fixed:
                    new[-1] += " &"
            for line in new:
                is_continued = self.is_fixed and line[FIXED_START - 1 : FIXED_START] == "&"
                result += [f'# {number + 1} "{path}"'] * (not is_continued) + [line]
            result += [f'# {end + 1} "{path}"'] if new else lines[number:end]
            number, is_changed = end, is_changed or bool(new)
        if not is_changed:
            return [self.path]
        with open(copy, "w", encoding="latin-1") as file:
            file.write("\n".join(result))
        return [f"-I{os.path.dirname(self.path) or '.'}", copy]
