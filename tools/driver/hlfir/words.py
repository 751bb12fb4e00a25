"""The words of a directive, and other words for the same."""

from __future__ import annotations

import re

Clauses = list[tuple[str, str]]

ALLOCATOR = r"omp_(default|large_cap|const|high_bw|low_lat|cgroup|pteam|thread)_mem_alloc"


def items_of(text: str, separator: str = ",") -> list[str]:
    items, depth = [""], 0
    for letter in text:
        depth += (letter in "([") - (letter in ")]")
        if letter == separator and depth == 0:
            items.append("")
        else:
            items[-1] += letter
    return [item.strip() for item in items]


def clauses_of(text: str) -> Clauses:
    """Each word of a directive, and what its parentheses hold."""
    words = items_of(re.sub(r"\s+", " ", text).replace(" (", "(").replace(")", ") "), " ")
    pairs = (word.strip(",").partition("(") for word in words if word.strip(","))
    return [(name.lower(), rest[:-1].strip()) for name, _, rest in pairs]


def spell(clauses: Clauses) -> str:
    return " ".join(f"{name}({text})" if text else name for name, text in clauses)


def in_plain_words(clauses: Clauses) -> Clauses:
    """The same directive without the hints and the synonyms that flang lacks."""
    words = [name for name, _ in clauses]
    left_out = {"affinity"} | ({"order"} if "loop" in words else set())
    left_out |= {"simd", "simdlen", "safelen"} if "taskloop" in words else set()
    if "parallel" in words and "loop" in words:
        left_out.add("bind")
        clauses = [("do" if name == "loop" else name, text) for name, text in clauses]
    elif "teams" in words and "loop" in words and "reduction" in words:
        left_out.add("bind")
        place = words.index("loop")
        clauses = [*clauses[:place], ("distribute parallel do", ""), *clauses[place + 1 :]]
    return [
        (name, re.sub(r"^-(?=\s*:)", "+", text) if name == "reduction" else text)
        for name, text in clauses
        if name not in left_out and not (words[0] == "target" and is_hint(name, text))
    ]


def is_hint(name: str, text: str) -> bool:
    """Whether a clause of `target` only says which kind of memory is best, or that it may wait."""
    if name == "uses_allocators":
        return all(re.fullmatch(ALLOCATOR, item.lower()) for item in items_of(text))
    if name == "allocate":
        return bool(re.fullmatch(rf"({ALLOCATOR}\s*:)?[^:]*", text.lower()))
    return name == "nowait" and bool(text)


def split_sections(clauses: Clauses) -> list[Clauses]:
    """`parallel sections` as two constructs."""
    lists = [text.lower().rpartition(":")[2] for name, text in clauses if name == "lastprivate"]
    kept = [item for each in lists for item in items_of(each)]
    outer: Clauses = [("shared", ", ".join(kept))] if kept else []
    inner: Clauses = []
    for name, text in clauses[2:]:
        if name == "firstprivate":
            for item in items_of(text.lower()):
                (inner if item in kept else outer).append((name, item))
        else:
            (inner if name == "lastprivate" else outer).append((name, text))
    return [[clauses[0], *outer], [clauses[1], *inner]]
