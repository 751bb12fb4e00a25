"""`lastprivate` on `distribute` and on `loop`, which flang lacks on every side."""

from __future__ import annotations

import itertools
import re

from .clauses import HAS_DEVICE_ADDRESS, HOST_VALUES, copy_back, maps_of, pass_value
from .directives import LastPrivate, Source
from .ir import Builder, Module, Op, split
from .teams import LOOP_WRAPPERS


def private_copies(construct: Op) -> list[tuple[str, str, str]]:
    """For each private variable: the name of its recipe, the original and the copy."""
    recipes = split(construct.get("private_syms")[1:-1])
    if not recipes:
        return []
    group = {"omp.parallel": -2, "omp.distribute": -1, "omp.wsloop": 4, "omp.simd": 5}
    return list(zip(recipes, construct.group(group[construct.name]), construct.body.arguments))


def readable(module: Module, loop: Op, bound: str) -> str:
    """The host may evaluate a loop's bound ahead of the region, which then cannot read it. So each
    side passes it once more, or something in its place."""
    target = next((op for op in loop.ancestors() if op.name == "omp.target"), None)
    if not target:
        return bound
    names = list(target.body.arguments)[len(target.segment(HAS_DEVICE_ADDRESS)) :]
    outside = dict(zip(names, target.group(HOST_VALUES))).get(bound)
    value = outside or Builder(module, target).constant(0, module.type_of(bound))
    argument = pass_value(module, target, value)
    return Builder(module, loop.body.ops[0]).load(argument) if outside else bound


def is_last_iteration(to: Builder, loop: Op, limits: list[str]) -> str:
    is_last, depth = to.constant(1, "i1"), len(loop.body.arguments)
    for index, bound, step in zip(loop.body.arguments, limits, limits[depth:]):
        zero = to.constant(0, to.module.type_of(index))
        steps_left = to.arith("divsi", to.arith("subi", bound, index), step)
        is_last = to.arith("andi", is_last, to.compare("eq", steps_left, zero))
    return is_last


def counters_of(module: Module, loop: Op) -> dict[str, str]:
    """The index that each private counter is set to."""
    return {
        module.declared(op.operands[1]): op.operands[0]
        for op in loop.body.ops
        if op.name == "hlfir.assign" and op.operands[0] in loop.body.arguments
    }


def write_last_value(module: Module, loop: Op, limits: list[str], original: str, copy: str) -> None:
    """`limits` has the upper bounds of the loops, and then their steps."""
    indices, counters = list(loop.body.arguments), counters_of(module, loop)
    for end in (block.ops[-1] for block in loop.blocks() if block.ops[-1].name == "omp.yield"):
        to = Builder(module, end)
        to = to.branch(is_last_iteration(to, loop, limits))[0]
        if copy in counters:
            step = limits[len(indices) + indices.index(counters[copy])]
            to.op("hlfir.assign", [to.arith("addi", counters[copy], step), original])
        elif module.type_of(copy).startswith("!fir.ref<!fir.box<"):
            to.op("hlfir.assign", [to.load(copy), to.load(original)])
        else:
            to.op("hlfir.assign", [copy, original])


def constructs_of(loop: Op) -> list[Op]:
    """Those that can hold a loop's private variables, from the innermost."""
    around = list(loop.ancestors())
    wrappers = list(itertools.takewhile(lambda op: op.name in LOOP_WRAPPERS, around))
    is_composite = {"omp.distribute", "omp.wsloop"} <= {op.name for op in wrappers}
    return around[: len(wrappers) + is_composite]


def is_read_next(loop: Op, variable: str) -> bool:
    """Whether the next statement in the source that names a variable may read it."""
    ops = next(op for op in loop.ancestors() if op.name in ("func.func", "omp.target")).walk()
    name, rest = variable.partition("#")[0], ops[ops.index(loop) + len(loop.walk()) + 1 :]
    users = (op for op in rest if any(each.partition("#")[0] == name for each in op.operands))
    return next(users, loop).name in ("fir.load", "fir.call")


def finish_counters(module: Module, lines: range, is_named: bool) -> None:
    """Those of a `loop` construct are lastprivate, with or without the clause."""
    for loop in module.top.walk("omp.loop_nest"):
        constructs = constructs_of(loop)
        if not constructs or constructs[0].place()[1] not in lines:
            continue
        counters = counters_of(module, loop)
        pairs = [
            (original, copy)
            for construct in constructs
            for _, original, copy in private_copies(construct)
            if copy in counters and (is_named or is_read_next(loop, original))
        ]
        bounds = loop.operands[len(loop.body.arguments) :] if pairs else []
        limits = [readable(module, loop, each) for each in bounds]
        for original, copy in pairs:
            write_last_value(module, loop, limits, original, copy)


def finish_lastprivate(module: Module, clause: LastPrivate) -> None:
    """directives.py has left these variables private."""
    for distribute in module.top.walk("omp.distribute"):
        if distribute.place()[1] not in clause.lines:
            continue
        loop = distribute.walk("omp.loop_nest")[0]
        around, constructs = list(loop.ancestors()), constructs_of(loop)
        limits = [
            readable(module, loop, each) for each in loop.operands[len(loop.body.arguments) :]
        ]
        for name in clause.names:
            found = [
                (original, copy)
                for construct in constructs
                for recipe, original, copy in private_copies(construct)
                if re.search(rf"E{name}_private_", recipe)
            ]
            if not found:
                raise distribute.problem(f"'{name}' cannot be lastprivate here. Map it instead.")
            original = found[-1][0]
            write_last_value(module, loop, limits, original, found[0][1])
            for target in (op for op in around if op.name == "omp.target" and clause.has_target):
                if map_ := maps_of(module, target).get(module.declared(original)):
                    copy_back(map_)


def write_last_values(module: Module, source: Source) -> None:
    for clause in source.last_privates:
        finish_lastprivate(module, clause)
    for lines, is_named in source.loops:
        finish_counters(module, lines, is_named)
