"""The data-sharing clauses that flang lacks or gets wrong, on every side."""

from __future__ import annotations

import re

from .arrays import NUMBER, array_in, bytes_of
from .directives import Source
from .ir import Builder, Module, Op, inner, split

# Groups of operands of omp.target, in the order of its block's arguments.
HAS_DEVICE_ADDRESS, HOST_VALUES, IN_REDUCTIONS, MAPS, PRIVATES = 4, 5, 7, 9, 10
DATA_MOVES = ("omp.target_enter_data", "omp.target_exit_data", "omp.target_update")
MEMBERS = 2  # of a map's operands
DESCRIPTORS = ("!fir.box<", "!fir.class<")
BY_ADDRESS = "#omp<variable_capture_kind(ByRef)>"
BY_VALUE = "#omp<variable_capture_kind(ByCopy)>"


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


def add_map(module: Module, target: Op, map_: str) -> str:
    """Returns the region's new argument."""
    arguments, type_ = list(target.body.arguments.items()), module.type_of(map_)
    place = len(arguments) - len(target.segment(PRIVATES))
    target.splice(MAPS, slice(len(target.operands), None), {map_: type_})
    target.body.arguments = dict(arguments[:place])
    argument = module.add_argument(target.body, module.new_name(), type_)
    target.body.arguments.update(arguments[place:])
    return argument


def remove_map(module: Module, target: Op, map_: Op) -> None:
    """One whose argument the region does not use."""
    argument = next(name for name, each in maps_of(module, target).items() if each is map_)
    index = target.group(MAPS).index(map_.result)
    target.splice(MAPS, slice(index, index + 1), {})
    del target.body.arguments[argument]
    if indices := [int(each) for each in re.findall(r" (-?\d+)", target.get("private_maps"))]:
        moved = ", ".join(str(each - (each > index)) for each in indices)
        target.set("private_maps", f"array<i64: {moved}>")


def pass_value(module: Module, target: Op, value: str) -> str:
    """Returns the region's variable that holds it."""
    to, type_ = Builder(module, target), module.type_of(value)
    variable = to.local(type_)
    to.op("fir.store", [value, variable])
    own = f"map_capture_type = {BY_VALUE}, map_type = #omp<clause_map_flags implicit>, var_type = {type_}"
    map_ = to.grouped("omp.map.info", [[variable], [], [], []], f"!fir.ref<{type_}>", own)
    return add_map(module, target, map_)


def undefer(construct: Op) -> None:
    """OpenMP lets the thread that meets a task run it at once."""
    construct.text = re.sub(r"(?<=[{ ])nowait, ", "", construct.text, count=1)


def copy_back(map_: Op) -> None:
    """Turns a scalar's implicit firstprivate into a map."""
    if "implicit" in flags_of(map_) and not map_.get("members_index"):
        set_flags(map_, "to|from|implicit")


def share_module_variables(module: Module, target: Op, named: set[tuple[int, str]]) -> None:
    """Where it accepts the clause, flang makes scalars firstprivate by itself. It takes a module's
    arrays and `declare target` variables for such, too."""
    symbols = split(target.get("private_syms")[1:-1])
    indices = re.findall(r" (-?\d+)", target.get("private_maps"))
    for number, symbol in reversed(list(enumerate(symbols))):
        found = re.match(r'@"?(_QM[a-z0-9_$S]+E([a-z0-9_$]+?))_firstprivate_(box_)?', symbol)
        if not found or (target.place()[1], found[2]) in named:
            continue
        variable = module.symbols.get(found[1])
        if not variable or not (found[3] or variable.get("omp.declare_target")):
            continue
        argument, map_ = list(maps_of(module, target).items())[int(indices[number])]
        copy = list(target.body.arguments)[number - len(symbols)]
        target.replace_uses(copy, argument)
        del target.body.arguments[copy], symbols[number], indices[number]
        target.splice(PRIVATES, slice(number, number + 1), {})
        if not found[3]:
            set_flags(map_, "implicit")
        for name, value in (
            ("private_syms", f"[{', '.join(symbols)}]"),
            ("private_maps", f"array<i64: {', '.join(indices)}>"),
        ):
            if symbols:
                target.set(name, value)
            else:
                target.drop(name)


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
    type_ = inner(module.type_of(original))
    arguments = [
        to.convert(each, "!fir.ref<none>") for each in (original, to.local(type_), storage)
    ]
    arguments.append(to.constant(bytes_of(type_), "i64"))
    to.call("take_copy", arguments)
    for end in (block.ops[-1] for block in loop.blocks() if block.ops[-1].name == "omp.yield"):
        Builder(module, end).call("keep_change", arguments)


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


def uncounted_loops(module: Module) -> set[tuple[str, int]]:
    """The places of the `teams` constructs with a loop that the host does not count beforehand."""
    return {
        teams.place()
        for target in module.top.walk("omp.target")
        for teams in target.walk("omp.teams")
        for loop in teams.walk("omp.loop_nest")[:1]
        if teams.walk("omp.distribute") and loop.operands[0] not in target.body.arguments
    }


def ends_with_its_loop(module: Module, teams: Op) -> bool:
    """Whether it has one `distribute`, which runs once and last."""
    last = [op for op in teams.body.ops if is_statement(module, op)][-1:]
    loops = teams.walk("omp.distribute")
    return len(loops) == len(list(teams.blocks())) == 1 and (
        last == loops
        or (last[0].name == "omp.parallel" and last[0].walk("omp.distribute") == loops)
    )


def separate_loops(module: Module, places: set[tuple[str, int]]) -> None:
    """flang would take these for combined constructs, unless it meets another directive in them. It
    would crash on the host, and have all threads of a GPU run the statements around the loop."""
    for teams in module.top.walk("omp.teams"):
        to = Builder(module, teams.body.ops[0])
        if teams.place() in places:
            to.op("omp.flush")
        # If one loop has all uses of a reduction's variable, flang reduces it after every loop.
        if teams.walk("omp.distribute") and not ends_with_its_loop(module, teams):
            for copy in teams.body.arguments:
                to.op("fir.store", [to.load(copy), copy])


def is_statement(module: Module, op: Op) -> bool:
    """As opposed to what prepares the operands of a construct."""
    if op.name == "fir.store":
        return not module.definer(op.operands[1], "fir.alloca")
    return bool(op.regions) or op.name in ("hlfir.assign", "fir.call")


def separate_regions(module: Module) -> None:
    """The same for a `target` with statements around its one `parallel`."""
    for target in module.top.walk("omp.target"):
        ops = [op for block in target.blocks() for op in block.ops]
        regions = target.walk("omp.parallel")[:1] if not target.walk("omp.teams") else []
        if regions and any(op not in regions and is_statement(module, op) for op in ops):
            Builder(module, target.body.ops[0]).op("omp.flush")


def keep_lower_bounds(module: Module, copy: Op) -> None:
    """A private copy of an array that is private already would start at 1."""
    shape = module.definer(copy.operands[1], "fir.shape") if len(copy.operands) > 1 else None
    if not shape or not module.definer(copy.operands[0], "fir.embox"):
        return
    dimensions = [op for each in shape.operands if (op := module.definer(each, "fir.box_dims"))]
    load = module.definer(dimensions[0].operands[0], "fir.load") if dimensions else None
    original = module.definer(load.operands[0], "hlfir.declare") if load else None
    if original and original.get("uniq_name") == copy.get("uniq_name"):
        lowers, type_ = [op.results[0] for op in dimensions], f"!fir.shift<{len(dimensions)}>"
        copy.splice(1, slice(None), {Builder(module, copy).op("fir.shift", lowers, type_): type_})


def await_dependences(module: Module, construct: Op) -> None:
    """flang has no `depend` on data constructs. One that waits for all tasks, and is none itself,
    keeps every order that the clause could ask for."""
    if construct.get("depend_kinds"):
        Builder(module, construct).op("omp.taskwait")
        construct.splice(0, slice(None), {})
        construct.drop("depend_kinds")
        undefer(construct)


def chain_reductions(loop: Op) -> None:
    """In `do simd`, flang has all threads add their arrays to the original with no lock."""
    simd = loop.body.ops[0]
    places = simd.segment(-1) if simd.name == "omp.simd" else range(0)
    if places and simd.get("reduction_syms") == loop.get("reduction_syms"):
        simd.operands[places.start : places.stop] = list(loop.body.arguments)[-len(places) :]


def repair_clauses(module: Module, source: Source) -> None:
    for declaration in module.top.walk("hlfir.declare"):
        keep_lower_bounds(module, declaration)
    for loop in module.top.walk("omp.wsloop"):
        chain_reductions(loop)
    for construct in module.top.walk(*DATA_MOVES):
        await_dependences(module, construct)
    for target in module.top.walk("omp.target"):
        share_module_variables(module, target, source.first_privates)
    for target in module.top.walk("omp.target"):
        repair_concurrent_loop(module, target)
