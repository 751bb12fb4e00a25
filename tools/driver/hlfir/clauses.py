"""The data-sharing clauses that flang lacks or gets wrong, on every side."""

from __future__ import annotations

import re

from .arrays import NUMBER, array_in, bytes_of
from .directives import LastPrivate
from .ir import Builder, Module, Op, inner, split

# Groups of operands of omp.target, in the order of its block's arguments.
HAS_DEVICE_ADDRESS, HOST_VALUES, IN_REDUCTIONS, MAPS = 4, 5, 7, 9
BY_ADDRESS = "#omp<variable_capture_kind(ByRef)>"


def maps_of(module: Module, target: Op) -> dict[str, Op]:
    """The map behind each argument of the region."""
    before = sum(len(target.segment(n)) for n in (HAS_DEVICE_ADDRESS, HOST_VALUES, IN_REDUCTIONS))
    arguments = list(target.body.arguments)[before:]
    maps = (module.definer(each, "omp.map.info") for each in target.group(MAPS))
    return {argument: each for argument, each in zip(arguments, maps) if each}


def flags_of(map_: Op) -> list[str]:
    return re.findall(r"\w+", map_.get("map_type"))[2:]


def set_flags(map_: Op, flags: str) -> None:
    map_.set("map_type", f"#omp<clause_map_flags {flags}>")
    map_.set("map_capture_type", BY_ADDRESS)


def copy_back(map_: Op) -> None:
    """Turns a scalar's implicit firstprivate into a map."""
    if "implicit" in flags_of(map_) and not map_.get("members_index"):
        set_flags(map_, "to|from|implicit")


def send_firstprivates(module: Module, target: Op) -> None:
    """flang maps these, so a region would see the device's stale copy of one that is present."""
    for index in map(int, re.findall(r" (\d+)", target.get("private_maps"))):
        map_ = module.definer(target.group(MAPS)[index], "omp.map.info")
        is_whole = map_ and not map_.get("members_index") and flags_of(map_) == ["to"]
        if map_ and is_whole and map_.get("map_capture_type") == BY_ADDRESS:
            set_flags(map_, "to|priv")


def private_copies(construct: Op) -> list[tuple[str, str, str]]:
    """For each private variable: the name of its recipe, the original and the copy."""
    recipes = split(construct.get("private_syms")[1:-1])
    if not recipes:
        return []
    group = {"omp.parallel": -2, "omp.distribute": -1, "omp.wsloop": 4, "omp.simd": 5}
    return list(zip(recipes, construct.group(group[construct.name]), construct.body.arguments))


def is_last_iteration(to: Builder, loop: Op) -> str:
    is_last, depth = to.constant(1, "i1"), len(loop.body.arguments)
    for number, index in enumerate(loop.body.arguments):
        bound, step = loop.operands[depth + number], loop.operands[2 * depth + number]
        zero = to.constant(0, to.module.type_of(index))
        steps_left = to.arith("divsi", to.arith("subi", bound, index), step)
        is_last = to.arith("andi", is_last, to.compare("eq", steps_left, zero))
    return is_last


def write_last_value(module: Module, loop: Op, original: str, copy: str) -> None:
    indices = list(loop.body.arguments)
    counters = {
        module.declared(op.operands[1]): op.operands[0]
        for op in loop.body.ops
        if op.name == "hlfir.assign" and op.operands[0] in indices
    }
    for end in (block.ops[-1] for block in loop.blocks() if block.ops[-1].name == "omp.yield"):
        to = Builder(module, end)
        to = to.branch(is_last_iteration(to, loop))[0]
        if copy in counters:
            step = loop.operands[2 * len(indices) + indices.index(counters[copy])]
            to.op("hlfir.assign", [to.arith("addi", counters[copy], step), original])
        elif module.type_of(copy).startswith("!fir.ref<!fir.box<"):
            to.op("hlfir.assign", [to.load(copy), to.load(original)])
        else:
            to.op("hlfir.assign", [copy, original])


def finish_lastprivate(module: Module, clause: LastPrivate) -> None:
    """directives.py has left these variables private."""
    for distribute in module.top.walk("omp.distribute"):
        if distribute.place()[1] not in clause.lines:
            continue
        loop = distribute.walk("omp.loop_nest")[0]
        around = list(loop.ancestors())
        is_composite = "omp.composite" in distribute.text and bool(distribute.walk("omp.wsloop"))
        constructs = around[: around.index(distribute) + 1 + is_composite]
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
            write_last_value(module, loop, original, found[0][1])
            for target in (op for op in around if op.name == "omp.target" and clause.has_target):
                if map_ := maps_of(module, target).get(module.declared(original)):
                    copy_back(map_)


def localise(module: Module, loop: Op, declaration: Op, keeps_changes: bool) -> None:
    """Gives each iteration a copy of a variable."""
    original, to = declaration.results[1], Builder(module, loop.body.ops[0])
    storage = to.local(inner(module.type_of(original)))
    copy = to.add(module.copy(declaration, {}))
    copy.operands[0] = storage
    for old, new in zip(declaration.results, copy.results):
        loop.replace_uses(old, new)
    if not keeps_changes:
        return
    first = to.load(original)
    to.op("fir.store", [first, storage])
    before = to.local(module.type_of(first))
    to.op("fir.store", [first, before])
    for end in (block.ops[-1] for block in loop.blocks() if block.ops[-1].name == "omp.yield"):
        to = Builder(module, end)
        places = [to.convert(each, "!fir.ref<none>") for each in (original, before, storage)]
        to.call("keep_change", [*places, to.constant(bytes_of(module.type_of(first)), "i64")])


def share_concurrent_variable(module: Module, loop: Op, declaration: Op, map_: Op) -> None:
    """Fortran lets an iteration use any variable as its own, and keeps a value that only one of
    them sets. flang has a team share one copy of a scalar, which is then lost."""
    users = [op for op in loop.walk() if set(op.operands) & set(declaration.results)]
    writes = [
        op
        for op in users
        if (op.name in ("hlfir.assign", "fir.store") and op.operands[1] in declaration.results)
        or (op.name == "fir.call" and not op.count)
    ]
    type_ = module.type_of(declaration.results[1])
    if not writes or "box" in type_ or "?" in type_:
        return
    first = users[0]
    is_always_set = first is writes[0] and first.block is loop.body and first.name != "fir.call"
    if is_always_set and len(users) > len(writes):
        localise(module, loop, declaration, keeps_changes=False)
    elif not array_in(type_):
        copy_back(map_)
        if NUMBER.fullmatch(inner(type_)):
            localise(module, loop, declaration, keeps_changes=True)


def repair_concurrent_loop(module: Module, target: Op) -> None:
    maps = maps_of(module, target)
    loops = target.walk("omp.loop_nest")
    # Only there does flang name maps by their variables' symbols.
    if not loops or not any(each.get("name").startswith('"_Q') for each in maps.values()):
        return
    reduced = {module.declared(each) for op in target.walk("omp.teams") for each in op.operands}
    for declaration in [op for op in target.body.ops if op.name == "hlfir.declare"]:
        argument = declaration.operands[0]
        if argument in reduced and argument in maps:
            copy_back(maps[argument])
        elif argument in maps:
            share_concurrent_variable(module, loops[0], declaration, maps[argument])


def repair_clauses(module: Module, last_privates: list[LastPrivate]) -> None:
    for clause in last_privates:
        finish_lastprivate(module, clause)
    for target in module.top.walk("omp.target"):
        send_firstprivates(module, target)
        repair_concurrent_loop(module, target)
