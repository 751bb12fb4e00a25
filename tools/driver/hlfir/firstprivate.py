"""The firstprivate variables of a target region that do not fit in a register. flang maps them, so
the region would see the device's stale copy of one that is present."""

from __future__ import annotations

import re

from .clauses import BY_ADDRESS, MAPS, MEMBERS, flags_of, maps_of, set_flags, undefer
from .directives import Source
from .ir import Builder, Module, Op, inner
from .serial import COPY, DEALLOCATE, INITIALISE, recipes_of

SCALAR = re.compile(r"[if]\d+|complex<f\d+>")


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
    after = Builder(module, target.following())
    for block in recipe.regions[DEALLOCATE]:
        after.inline(block, [copy])


def send_named(module: Module, target: Op) -> None:
    indices = map(int, re.findall(r" (-?\d+)", target.get("private_maps")))
    for index, recipe in zip(indices, recipes_of(module, target)):
        map_ = module.definer(target.group(MAPS)[index], "omp.map.info") if index >= 0 else None
        if not map_ or map_.get("map_capture_type") != BY_ADDRESS:
            continue
        undefer(target)  # flang's own copies for a task are taken at the wrong time, or shared
        if recipe.regions[COPY] and map_.group(MEMBERS):
            send_copy(module, target, recipe, map_)
        elif recipe.regions[COPY]:
            set_flags(map_, "to|priv")


def send_refused(module: Module, target: Op, source: Source) -> None:
    """Those that refusals.py has taken off their clause."""
    for map_ in maps_of(module, target).values():
        name = map_.get("name").strip('"')
        if (target.place()[1], name) not in source.refusals.privates:
            continue
        if map_.group(MEMBERS):
            raise target.problem(
                f"flang cannot make '{name}' private on `target` alone, once this procedure has "
                "mapped it. Use `target teams` or `target parallel`, or another variable."
            )
        if map_.get("map_capture_type") == BY_ADDRESS:
            undefer(target)
            set_flags(map_, "to|priv")


def send_scalars(module: Module, target: Op) -> None:
    """Those that no clause names."""
    for map_ in maps_of(module, target).values():
        is_variable = map_.get("name") != '""' and SCALAR.fullmatch(map_.get("var_type"))
        if is_variable and set(flags_of(map_)) == {"implicit", "to"}:
            undefer(target)
            set_flags(map_, "to|priv|implicit")


def send_firstprivates(module: Module, source: Source) -> None:
    for target in module.top.walk("omp.target"):
        send_named(module, target)
        send_refused(module, target, source)
        if target.place()[1] not in source.default_maps:
            send_scalars(module, target)
