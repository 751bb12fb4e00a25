"""The firstprivate variables of a target region that do not fit in a register. flang maps them, so
the region would see the device's stale copy of one that is present."""

from __future__ import annotations

import re

from .clauses import BY_ADDRESS, MAPS, flags_of, maps_of, set_flags, undefer
from .directives import Source
from .ir import Builder, Module, Op, inner, split

MEMBERS = 2  # of a map's operands
INITIALISE, COPY, DEALLOCATE = 0, 1, 2  # the regions of a private variable's recipe
SCALAR = re.compile(r"[if]\d+|complex<f\d+>|!fir.char<.*>")


def send_copy(module: Module, target: Op, recipe: Op, map_: Op) -> None:
    """Makes the map of an array's descriptor one of a new copy on the host."""
    original = map_.operands[0]
    members = [op for each in map_.group(MEMBERS) if (op := module.definer(each, "omp.map.info"))]
    if len(members) != 1 or len(recipe.regions[INITIALISE]) != 1:
        return
    to = Builder(module, members[0])
    copy = to.local(inner(module.type_of(original)))
    to.inline(recipe.regions[INITIALISE][0], [original, copy])
    to.inline(recipe.regions[COPY][0], [original, copy])
    address = module.definer(members[0].operands[1], "fir.box_offset")
    assert address
    address = to.add(module.copy(address, {}))
    address.operands = [copy]
    members[0].operands[:2] = copy, address.result
    map_.operands[0] = copy
    if not recipe.get("type").startswith("!fir.box<!fir.ptr<"):  # a pointer's target is no copy
        set_flags(members[0], "to")
    after = Builder(module, target.block.ops[target.block.ops.index(target) + 1])
    for block in recipe.regions[DEALLOCATE]:
        after.inline(block, [copy])


def send_named(module: Module, target: Op) -> None:
    indices = map(int, re.findall(r" (-?\d+)", target.get("private_maps")))
    for index, symbol in zip(indices, split(target.get("private_syms")[1:-1])):
        recipe = module.symbols[symbol[1:].strip('"')]
        map_ = module.definer(target.group(MAPS)[index], "omp.map.info") if index >= 0 else None
        if not map_ or map_.get("map_capture_type") != BY_ADDRESS:
            continue
        undefer(target)  # flang's own copies for a task are taken at the wrong time, or shared
        if recipe.regions[COPY] and map_.group(MEMBERS):
            send_copy(module, target, recipe, map_)
        elif recipe.regions[COPY]:
            set_flags(map_, "to|priv")


def send_scalars(module: Module, target: Op) -> None:
    """Those that no clause names."""
    for map_ in maps_of(module, target).values():
        is_variable = map_.get("name") != '""' and SCALAR.fullmatch(map_.get("var_type"))
        if is_variable and set(flags_of(map_)) == {"implicit", "to"}:
            undefer(target)
            set_flags(map_, "to|priv|implicit")


def pass_whole_strings(module: Module) -> None:
    """On every side. flang passes a string of assumed length as if it fitted in a register."""
    for target in module.top.walk("omp.target"):
        for map_ in maps_of(module, target).values():
            is_string = re.fullmatch(r"!fir.char<\d,\?>", map_.get("var_type"))
            if is_string and map_.get("map_capture_type") != BY_ADDRESS:
                set_flags(map_, "to|implicit")


def send_firstprivates(module: Module, source: Source) -> None:
    for target in module.top.walk("omp.target"):
        send_named(module, target)
        if target.place()[1] not in source.default_maps:
            send_scalars(module, target)
