"""The directions of maps, and the device that they are for."""

from __future__ import annotations

import re

from .clauses import DESCRIPTORS, MEMBERS, flags_of, maps_of, set_flags
from .directives import Source
from .ir import Builder, Module, Op
from .sections import maps_on

DIRECTIONS = {"to", "from"}
VIEWS = ("hlfir.declare", "hlfir.designate", "fir.convert", "fir.emboxchar", "fir.embox")


def data_of(module: Module, map_: Op) -> Op:
    """The map of the data behind a descriptor, or else the map itself."""
    is_descriptor = map_.get("var_type").startswith(DESCRIPTORS)
    members = map_.group(MEMBERS) if is_descriptor else []
    return module.definer(members[0], "omp.map.info") or map_ if members else map_


def join_directions(module: Module, construct: Op) -> None:
    """If several clauses name one item, only the first would move data."""
    items: dict[str, list[Op]] = {}
    for map_ in maps_on(module, construct):
        if map_.get("name").strip('"') and map_.get("partial_map") != "true":
            items.setdefault(map_.get("name"), []).append(data_of(module, map_))
    for maps in items.values():
        directions = {flag for each in maps for flag in flags_of(each)} & DIRECTIONS
        for map_ in (each for each in maps if directions - set(flags_of(each))):
            set_flags(map_, "|".join(sorted(directions | set(flags_of(map_)) - {"storage"})))


def keep_device(module: Module, region: Op) -> None:
    """The default device may be another one at the end of a data region."""
    if not region.group(0):
        device = Builder(module, region).call_symbol("omp_get_default_device", [], "i32")
        region.splice(0, slice(None), {device: "i32"})


def repair_host_maps(module: Module) -> None:
    for construct in module.top.walk("omp.target", "omp.target_data"):
        join_directions(module, construct)
    for region in module.top.walk("omp.target_data"):
        keep_device(module, region)


def may_change(target: Op, argument: str) -> bool:
    """A dummy argument that a region only reads can be a constant, which nothing may write."""
    views = {argument}
    for op in target.walk():
        used = [n for n, each in enumerate(op.operands) if each.partition("#")[0] in views]
        if used and "intent_in>" in op.text.replace("intent_in,", "intent_in>"):
            return False
        if used and op.name in VIEWS:
            views.add(op.result)
        elif used and op.name == "fir.call":
            if "Output" not in op.get("callee"):
                return True
        elif 1 in used and op.name in ("hlfir.assign", "fir.store"):
            return True
    return False


def map_strings(module: Module, target: Op) -> None:
    """OpenMP counts no string as a scalar. flang does, and passes one of assumed length as if it
    fitted in a register."""
    for argument, map_ in maps_of(module, target).items():
        is_string = re.fullmatch(r"!fir.char<.*>", map_.get("var_type"))
        if not is_string or map_.get("name") == '""' or "implicit" not in flags_of(map_):
            continue
        if "!fir.array<" in module.type_of(map_.operands[0]) or "from" in flags_of(map_):
            continue
        set_flags(map_, "to|from|implicit" if may_change(target, argument) else "to|implicit")


def restore_maps(module: Module, target: Op, source: Source) -> None:
    """refusals.py has left these variables to an implicit map."""
    for map_ in maps_of(module, target).values():
        flags = source.refusals.maps.get((target.place()[1], map_.get("name").strip('"')))
        if flags:
            set_flags(data_of(module, map_), flags)


def repair_maps(module: Module, source: Source) -> None:
    """On every side, as it decides what a region takes by value."""
    for target in module.top.walk("omp.target"):
        if target.place()[1] not in source.default_maps:
            map_strings(module, target)
        restore_maps(module, target, source)
