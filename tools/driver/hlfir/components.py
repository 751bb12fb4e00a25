"""The maps of derived types that have allocatable components."""

from __future__ import annotations

import re

from .clauses import (
    BY_ADDRESS,
    DESCRIPTORS,
    MEMBERS,
    add_map,
    flags_of,
    maps_of,
    remove_map,
    set_flags,
    undefer,
)
from .directives import Source
from .ir import Builder, Module, Op, split
from .sections import CONSTRUCTS, POINTER, maps_on

WHOLE = ""
RECORD = "!fir.type<"
MAPPING = CONSTRUCTS.keys() - {"omp.target_update"}
ADDED = ".implicit_map"  # ends the name of a map that flang has added


def other_parts(target: Op, variable: str, known: set[str]) -> set[str]:
    """The components of a variable that a region uses besides some; WHOLE if it passes it on."""
    found: set[str] = set()
    for op in target.walk():
        is_user = variable in (each.partition("#")[0] for each in op.operands)
        component = op.get("component").strip('"') if op.name == "hlfir.designate" else WHOLE
        if not is_user or component in known:
            continue
        is_view = op.name == "hlfir.declare" or (component and RECORD in op.parts()[2][0])
        found |= other_parts(target, op.result, known) if is_view else {component}
    return found


def map_unless_present(module: Module, target: Op, map_: Op, member: Op, flags: set[str]) -> None:
    """Maps a variable around a region, unless the program has mapped the parts that it needs."""
    to, after = Builder(module, target), Builder(module, target.following())
    device, condition = (target.group(number) for number in CONSTRUCTS[target.name][:2])
    number = device[0] if device else to.call_symbol("omp_get_default_device", [], "i32")
    arguments = [to.convert(member.operands[0], "!fir.ref<none>"), to.convert(number, "i32")]
    is_present = to.call("host_is_present", arguments, "i32")
    is_needed = to.compare("eq", is_present, to.constant(0, "i32"))
    is_needed = to.arith("andi", is_needed, condition[0]) if condition else is_needed
    undefer(target)
    last = "from" if "from" in flags else "storage"
    for place, name, flag in ((to, "enter", "to"), (after, "exit", last)):
        own = f"map_capture_type = {BY_ADDRESS}, map_type = #omp<clause_map_flags {flag}>"
        own += f", var_type = {map_.get('var_type')}"
        variable, type_ = map_.operands[0], module.type_of(map_.result)
        whole = place.grouped("omp.map.info", [[variable], [], [], []], type_, own)
        place.grouped(f"omp.target_{name}_data", [[], device, [is_needed], [whole]])


def members_of(module: Module, map_: Op) -> list[Op]:
    return [op for each in map_.group(MEMBERS) if (op := module.definer(each, "omp.map.info"))]


def is_member(module: Module, construct: Op, map_: Op) -> bool:
    return any(map_.result in each.group(MEMBERS) for each in maps_on(module, construct))


def append_map(module: Module, construct: Op, map_: Op) -> None:
    if construct.name == "omp.target":
        add_map(module, construct, map_.result)
    else:
        new = {map_.result: module.type_of(map_.result)}
        construct.splice(CONSTRUCTS[construct.name][2], slice(len(construct.operands), None), new)


def added_by_flang(members: list[Op]) -> list[Op]:
    """The maps, of descriptors and of their data, for allocatable components that a region uses."""
    added = {each.operands[0] for each in members if each.get("name").endswith(f'{ADDED}"')}
    return [each for each in members if each.operands[0] in added]


def leave_to_mapper(module: Module, target: Op, map_: Op) -> None:
    """If a map has both members and a mapper, LLVM calls the mapper for pieces of the variable."""
    members = members_of(module, map_)
    if not members or added_by_flang(members) != members:
        return
    for member in members:
        remove_map(module, target, member)
    map_.splice(MEMBERS, slice(None), {})
    map_.drop("members_index")


def map_whole(module: Module, target: Op, argument: str, map_: Op, source: Source) -> None:
    """flang adds a map for each allocatable component that a region uses, and then leaves out the
    other components."""
    members = members_of(module, map_)
    names = [name for each in members if (name := each.get("name").strip('"'))]
    paths = (re.sub(r"\(.*?\)", "", each.removesuffix(ADDED)) for each in names)
    parts = other_parts(target, argument, {re.split("[.%]", each)[-1] for each in paths})
    added, flags = added_by_flang(members), {"to", *flags_of(map_)} - {"always", "storage"}
    if (target.place()[1], map_.get("name").strip('"')) in source.partly_mapped:
        # flang gives them the direction of some other component.
        for data in (each for each in added if each.group(POINTER)):
            set_flags(data, "to|from")
        if parts - {WHOLE} or (parts and added):
            map_unless_present(module, target, map_, members[0], {"to", "from"})
    elif added and parts == {WHOLE}:
        map_unless_present(module, target, map_, members[0], flags)
    elif added and parts:
        set_flags(map_, "|".join(sorted(flags)))
        map_.set("partial_map", "false")


def attach_data(module: Module, construct: Op, map_: Op) -> None:
    """A mapper leaves the host's address in the descriptor of a single element. A plain map of the
    same data, ahead of it, puts the device's there."""
    members = map_.group(MEMBERS)
    data = module.definer(members[0], "omp.map.info") if members else None
    is_descriptor = map_.get("var_type").startswith(DESCRIPTORS)
    if not is_descriptor or not data or not data.get("mapper_id"):
        return
    plain = Builder(module, data).add(module.copy(data, {}))
    plain.drop("mapper_id")
    set_flags(plain, "|".join(flag for flag in flags_of(data) if flag != "always") or "storage")
    new, indices = {plain.result: module.type_of(plain.result)}, map_.get("members_index")
    map_.splice(MEMBERS, slice(0, 0), new)
    map_.set("members_index", f"[{split(indices[1:-1])[0]}, {indices[1:]}")
    append_map(module, construct, plain)


def count_references(module: Module, construct: Op, map_: Op) -> None:
    """libomptarget counts no reference for a mapper, so the variable would stay on the device. A
    plain map ahead of it does."""
    again = Builder(module, construct).add(module.copy(map_, {}))
    map_.drop("mapper_id")
    map_.set("name", '""')
    kept = set(flags_of(map_)) - {"to", "from", "always"}
    set_flags(map_, "|".join(sorted(kept | {"storage"})))
    append_map(module, construct, again)


def end_recursion(mappers: dict[str, Op], path: list[str]) -> None:
    """LLVM would expand the mapper of a type that leads back to itself without end."""
    for map_ in mappers[path[-1]].walk("omp.map.info"):
        name = map_.get("mapper_id").removeprefix("@").strip('"')
        if name in path:
            map_.drop("mapper_id")
        elif name in mappers:
            end_recursion(mappers, [*path, name])


def repair_mappers(module: Module, source: Source) -> None:
    """On every side, as a region gains an argument."""
    mappers = {op.get("sym_name").strip('"'): op for op in module.top.walk("omp.declare_mapper")}
    for name in mappers:
        end_recursion(mappers, [name])
    for construct in module.top.walk(*MAPPING):
        for map_ in maps_on(module, construct):
            if not map_.get("mapper_id") or map_.get("var_type").startswith(DESCRIPTORS):
                continue
            if construct.name == "omp.target":
                leave_to_mapper(module, construct, map_)
            place = construct.place()[1], map_.get("name").strip('"')
            is_alone = not map_.group(MEMBERS) and not is_member(module, construct, map_)
            if is_alone and place not in source.refusals.privates:
                count_references(module, construct, map_)


def repair_components(module: Module, source: Source) -> None:
    for target in module.top.walk("omp.target"):
        for argument, map_ in maps_of(module, target).items():
            if map_.get("partial_map") == "true" and map_.get("var_type").startswith(RECORD):
                map_whole(module, target, argument, map_, source)
    for construct in module.top.walk(*MAPPING):
        for map_ in maps_on(module, construct):
            attach_data(module, construct, map_)
