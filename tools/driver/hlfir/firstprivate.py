"""The firstprivate variables of a target region that do not fit in a register. flang maps them, so
the region would see the device's stale copy of one that is present."""

from __future__ import annotations

import re

from .arrays import ANY_STRING, array_in, describe
from .clauses import BY_ADDRESS, MAPS, MEMBERS, flags_of, maps_of, set_flags, undefer
from .directives import Source
from .ir import Builder, Module, Op, inner
from .maps import data_of
from .sections import whole_extents
from .serial import COPY, DEALLOCATE, INITIALISE, recipes_of

SCALAR = re.compile(r"[if]\d+|complex<f\d+>")


def copy_elements(to: Builder, target: Op, descriptor: str) -> None:
    """Gives a descriptor elements of its own until the region ends."""
    address = to.convert(descriptor, "!fir.ref<none>")
    to.call("host_copy_elements", [address])
    Builder(to.module, target.following()).call("host_free_elements", [address])


def send_copy(module: Module, target: Op, map_: Op, recipe: Op | None) -> bool:
    """Makes the map of a descriptor one of a new copy on the host. Returns whether it can."""
    original, data = map_.operands[0], data_of(module, map_)
    if data is map_ or len(map_.group(MEMBERS)) != 1:
        return False
    if map_.get("var_type").startswith(("!fir.box<!fir.ptr<", "!fir.class<!fir.ptr<")):
        return True  # a pointer's copy has the same target
    to, after = Builder(module, data), Builder(module, target.following())
    copy = to.local(inner(module.type_of(original)))
    if recipe and len(recipe.regions[INITIALISE]) == 1:
        for block in recipe.regions[INITIALISE] + recipe.regions[COPY]:
            to.inline(block, [original, copy])
        for block in recipe.regions[DEALLOCATE]:
            after.inline(block, [copy])
    else:
        to.op("fir.store", [to.load(original), copy])
        copy_elements(to, target, copy)
    address = module.definer(data.operands[1], "fir.box_offset")
    assert address
    address = to.add(module.copy(address, {}))
    address.operands = [copy]
    data.operands[:2] = copy, address.result
    map_.operands[0] = copy
    set_flags(data, "to")
    return True


def send_named(module: Module, target: Op) -> None:
    indices = map(int, re.findall(r" (-?\d+)", target.get("private_maps")))
    for index, recipe in zip(indices, recipes_of(module, target)):
        map_ = module.definer(target.group(MAPS)[index], "omp.map.info") if index >= 0 else None
        if not map_ or map_.get("map_capture_type") != BY_ADDRESS:
            continue
        undefer(target)  # flang's own copies for a task are taken at the wrong time, or shared
        if recipe.regions[COPY] and map_.group(MEMBERS):
            send_copy(module, target, map_, recipe)
        elif recipe.regions[COPY]:
            set_flags(map_, "to|priv")


def send_plain_copy(module: Module, target: Op, map_: Op) -> bool:
    """The same without a descriptor. A region that falls back to the host needs the copy too."""
    to, original = Builder(module, map_), map_.operands[0]
    type_, extents = module.type_of(original), whole_extents(to, map_)
    if map_.group(MEMBERS) or re.search(ANY_STRING, type_) or (array_in(type_) and not extents):
        return False
    copy = to.local(f"!fir.box<{inner(type_)}>")
    to.op("fir.store", [describe(to, original, extents), copy])
    copy_elements(to, target, copy)
    map_.operands[0] = to.op("fir.box_addr", [to.load(copy)], type_)
    set_flags(map_, "to|priv")
    return True


def send_refused(module: Module, target: Op, source: Source) -> None:
    """Those that refusals.py has taken off their clause."""
    for map_ in maps_of(module, target).values():
        name = map_.get("name").strip('"')
        is_refused = (target.place()[1], name) in source.refusals.privates
        if not is_refused or map_.get("map_capture_type") != BY_ADDRESS:
            continue
        undefer(target)
        if not send_copy(module, target, map_, None) and not send_plain_copy(module, target, map_):
            raise target.problem(
                f"flang cannot make '{name}' private on `target` alone, once this procedure has "
                "mapped it. Use `target teams` or `target parallel`, or another variable."
            )


def send_scalars(module: Module, target: Op) -> None:
    """Those that no clause names."""
    for map_ in maps_of(module, target).values():
        is_variable = map_.get("name") != '""' and SCALAR.fullmatch(map_.get("var_type"))
        is_scalar = is_variable and not array_in(module.type_of(map_.operands[0]))
        if is_scalar and set(flags_of(map_)) == {"implicit", "to"}:
            to = Builder(module, map_)
            copy = to.local(map_.get("var_type"))
            to.op("fir.store", [to.load(map_.operands[0]), copy])
            map_.operands[0] = copy
            undefer(target)
            set_flags(map_, "to|priv|implicit")


def send_firstprivates(module: Module, source: Source) -> None:
    for target in module.top.walk("omp.target"):
        send_named(module, target)
        send_refused(module, target, source)
        if target.place()[1] not in source.default_maps:
            send_scalars(module, target)
