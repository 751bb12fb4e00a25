"""The forms of loops, and the clauses that share out their iterations."""

from __future__ import annotations

from model import I16, I32, I64, U32, U64, Expression, Kind, Loop, Variable, apply
from scope import Scope
from values import available

COUNTS = (0, 1, 2, 3, 5, 7, 12, 31, 32, 33, 63, 64, 65, 100, 127, 128, 129, 255, 256, 257)
COUNTS_LARGE = (1000, 1024, 1025, 4099, 33000)
CHUNKS = (1, 1, 2, 3, 7, 32, 64, 100, 5000)


def choose_count(scope: Scope, most: int) -> int:
    """The larger of two draws, so that few kernels do next to nothing."""
    room = scope.dice.iterations // max(1, scope.trips(scope.host))
    counts = [count for count in COUNTS + COUNTS_LARGE if count <= max(1, min(room, most))]
    return max(scope.dice.choices(counts, k=1 if scope.dice.chance(0.25) else 2))


def counted_loop(scope: Scope, count: int) -> tuple[Loop, Expression]:
    """A loop of `count` iterations, and the number of the current one."""
    dice = scope.dice
    if dice.chance(0.5):
        index = Variable(dice.name("k"), I32)
        return Loop(index, 0, "<", scope.setting(count), 1), index

    type = available(dice, dice.choice((I32, U32, I64, U64, I16 if count < 2000 else I32)))
    index, step = Variable(dice.name("k"), type), dice.choice((1, 1, 2, 3, 7))
    lowest = dice.choice((10, 2**33 if type.bits == 64 else 100))
    if type.kind == Kind.SIGNED and dice.chance(0.5):
        lowest = -lowest
    sign = dice.choice((1, 1, -1))
    start = lowest if sign > 0 else lowest + count * step
    is_inclusive = dice.chance(0.4)
    bound = start + sign * (count * step - dice.randrange(step) - is_inclusive)
    comparison = ("<" if sign > 0 else ">") + ("=" if is_inclusive else "")
    if step == 1 and not is_inclusive and dice.chance(0.3):
        comparison = "!="
    loop = Loop(
        index, scope.setting(start, type), comparison, scope.setting(bound, type), sign * step
    )
    distance = apply("-", index, start) if sign > 0 else apply("-", start, index)
    return loop, apply("/", apply("convert", distance), step)


def serial_loop(scope: Scope, most: int) -> Scope:
    count = choose_count(scope, most)
    loop, iteration = counted_loop(scope, count)
    inner = scope.child("serial", loop, loop.body)
    inner.count, inner.iteration, inner.replicated = count, iteration, scope.replicated
    return inner


def strided_loop(scope: Scope, most: int, member: str, members: str) -> Scope:
    """A loop that the teams or threads share out themselves, by these two queries."""
    count, index = choose_count(scope, most), Variable(scope.dice.name("k"), I32)
    loop = Loop(index, apply(member), "<", scope.setting(count), apply(members))
    inner = scope.child("strided", loop, loop.body)
    inner.count, inner.iteration = count, index
    return inner


def attach_loops(scope: Scope, most: int) -> None:
    """Gives a loop construct its loop, or a nest to collapse."""
    dice = scope.dice
    depth = dice.pick({1: 7, 2: 2, 3: 0.7})
    if depth > 1:
        scope.add("collapse", depth)
    if depth == 2 and dice.chance(0.15, "triangles"):
        side = min(choose_count(scope, most), int(choose_count(scope, most) ** 0.5))
        row, column = (Variable(dice.name("k"), I32) for _ in range(2))
        inner = Loop(column, 0, "<=", row, 1)
        scope.body.append(Loop(row, 0, "<", scope.setting(side), 1, [inner]))
        scope.body, scope.count, scope.partial = inner.body, side * side, True
        scope.iteration = apply("+", apply("*", row, side), column)
        return
    for level in range(depth):
        room = most // max(1, scope.count)
        count = choose_count(scope, room if level == depth - 1 else min(room, 7))
        loop, iteration = counted_loop(scope, count)
        scope.body.append(loop)
        scope.body, scope.count = loop.body, scope.count * count
        scope.iteration = (
            apply("+", apply("*", scope.iteration, count), iteration) if level else iteration
        )


def add_schedules(scope: Scope) -> None:
    dice = scope.dice

    def chunk() -> list[Expression]:
        return [scope.setting(dice.choice(CHUNKS))] if dice.chance(0.7) else []

    if scope.partial:  # a triangular nest takes no schedule
        return
    if scope.has("distribute") and dice.chance(0.4):
        scope.add("dist_schedule", "static", *chunk())
    if scope.has("for") and dice.chance(0.6):
        kind = dice.pick({"static": 4, "dynamic": 2, "guided": 1, "auto": 0.5, "runtime": 0.5})
        modifier = dice.pick({"": 8, "monotonic": 1, "simd": scope.has("simd") * 2})
        scope.add(
            "schedule", kind, *([] if kind in ("auto", "runtime") else chunk()), modifier=modifier
        )
    if scope.has("simd") and dice.chance(0.3):
        scope.add(dice.choice(("simdlen", "safelen")), dice.choice((2, 4, 8)))
    if scope.has("taskloop") and dice.chance(0.7):
        scope.add(dice.choice(("grainsize", "num_tasks")), scope.setting(dice.choice((1, 3, 50))))
