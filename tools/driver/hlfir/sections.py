"""Array sections with gaps. flang takes every map for one run of bytes."""

from __future__ import annotations

from .arrays import array_in, describe, dimension
from .clauses import DESCRIPTORS, flags_of
from .directives import STEP_PROCEDURE
from .ir import Builder, Module, Op

# The groups of operands with a construct's device, its condition and its maps.
CONSTRUCTS = {
    "omp.target": (3, 6, 9),
    "omp.target_data": (0, 1, 2),
    "omp.target_enter_data": (1, 2, 3),
    "omp.target_exit_data": (1, 2, 3),
    "omp.target_update": (1, 2, 3),
}
POINTER, BOUNDS = 1, 3  # groups of a map's operands
LOWER, UPPER, EXTENT = 0, 1, 2  # of its bounds'; the first two count from 0
# As in <ompwarp/abi/offload.h>.
TYPE_BITS = {"to": 0x1, "from": 0x2, "always": 0x4, "present": 0x1000}


def maps_on(module: Module, construct: Op) -> list[Op]:
    values = construct.group(CONSTRUCTS[construct.name][2])
    return [map_ for each in values if (map_ := module.definer(each, "omp.map.info"))]


def bounds_of(module: Module, map_: Op) -> list[Op]:
    return [op for each in map_.group(BOUNDS) if (op := module.definer(each, "omp.map.bounds"))]


def new_bounds(to: Builder, count: str) -> str:
    zero, one = to.constant(0), to.constant(1)
    groups = [[zero], [to.arith("subi", count, one)], [count], [one], [zero]]
    return to.grouped("omp.map.bounds", groups, "!omp.map_bounds_ty")


def descriptor_of_map(module: Module, map_: Op) -> str:
    """Its address, if there is one. Some constructs map only the data of an assumed-shape array."""
    if map_.group(POINTER):
        return map_.operands[0]
    load = module.definer(map_.operands[0], "fir.load")
    field = module.definer(load.operands[0], "fir.box_offset") if load else None
    return field.operands[0] if field else ""


def whole_extents(to: Builder, map_: Op) -> list[str]:
    """Those of the array that a section is taken from, or none if they cannot be found."""
    module, variable = to.module, map_.operands[0]
    array = array_in(module.type_of(variable))
    if not array:
        return []
    if None not in array.extents:
        return [to.constant(each or 0) for each in array.extents]
    if address := descriptor_of_map(module, map_):
        variable = to.load(address)
    elif origin := module.definer(variable, "hlfir.declare", "fir.box_addr"):
        variable = origin.results[0] if origin.name == "hlfir.declare" else origin.operands[0]
    if not module.type_of(variable).startswith(DESCRIPTORS):
        return []
    return [dimension(to, variable, number)[0] for number in range(len(array.extents))]


def mend_extents(module: Module, map_: Op) -> None:
    """flang gives a dimension with a single subscript an extent of 1, and then finds the section's
    first element with that."""
    bounds = bounds_of(module, map_)
    singles = [n for n, each in enumerate(bounds[:-1]) if each.group(LOWER) == each.group(UPPER)]
    to = Builder(module, map_)
    extents = whole_extents(to, map_) if singles else []
    if singles and not extents:
        raise map_.problem("flang would map the wrong elements. Write each subscript i as i:i.")
    for number in singles:
        mended = module.copy(bounds[number], {})
        place = mended.segment(EXTENT)[0]
        mended.operands[place] = to.convert(extents[number], mended.parts()[1][place])
        map_.operands[map_.segment(BOUNDS)[number]] = to.add(mended).result


def describe_map(to: Builder, map_: Op) -> str:
    """The address of a descriptor of the whole variable."""
    if variable := descriptor_of_map(to.module, map_):
        return variable
    bounds = bounds_of(to.module, map_) if array_in(to.module.type_of(map_.operands[0])) else []
    extents = [to.convert(each.group(EXTENT)[0], "index") for each in bounds]
    descriptor = describe(to, map_.operands[0], extents)
    variable = to.local(to.module.type_of(descriptor))
    to.op("fir.store", [descriptor, variable])
    return variable


def section_arguments(to: Builder, construct: Op, map_: Op, bounds: list[Op]) -> list[str]:
    """Those of plugins/fortran/sections.c."""
    variable = describe_map(to, map_)
    limits = [each.group(side)[0] for each in bounds for side in (LOWER, UPPER)]
    table = to.local(f"!fir.array<{len(limits)}xi64>")
    for number, limit in enumerate(limits):
        place = to.op(
            "fir.coordinate_of",
            [table, to.constant(number)],
            "!fir.ref<i64>",
            f"baseType = {to.module.type_of(table)}",
        )
        to.op("fir.store", [to.convert(limit, "i64"), place])
    device, condition = (construct.group(number) for number in CONSTRUCTS[construct.name][:2])
    flags = flags_of(map_) + ["always"] * (construct.name == "omp.target_exit_data")
    return [
        to.convert(variable, "!fir.ref<none>"),
        to.convert(table, "!fir.ref<i64>"),
        to.constant(len(bounds), "i32"),
        to.constant(sum(TYPE_BITS.get(flag, 0) for flag in set(flags)), "i64"),
        to.convert(device[0], "i64") if device else to.constant(-1, "i64"),
        to.convert(condition[0], "i32") if condition else to.constant(1, "i32"),
    ]


def may_have_gaps(module: Module, construct: Op, map_: Op) -> bool:
    type_ = module.type_of(map_.operands[0])
    array = array_in(type_)
    if not array or ("!fir.box<" in type_) != bool(map_.group(POINTER)):
        return False
    is_described = descriptor_of_map(module, map_)
    is_contiguous = not is_described or "!fir.box<!fir.heap<" in type_
    is_whole = "implicit" in flags_of(map_) or len(array.extents) == 1
    return construct.name == "omp.target_update" or not (is_contiguous and is_whole)


def mend_map(module: Module, construct: Op, map_: Op) -> None:
    bounds = bounds_of(module, map_)
    if not bounds or not may_have_gaps(module, construct, map_):
        return
    if construct.name != "omp.target_update":
        to = Builder(module, construct)
        to.call("host_check_section", section_arguments(to, construct, map_, bounds))
        return
    # The construct's own map becomes empty if the runtime has moved the elements.
    to = Builder(module, construct)
    arguments = section_arguments(to, construct, map_, bounds)
    is_done = to.compare(
        "ne", to.call("host_update_section", arguments, "i32"), to.constant(0, "i32")
    )
    first = module.copy(bounds[0], {})
    lower, upper = (first.group(side)[0] for side in (LOWER, UPPER))
    before = to.arith("subi", lower, to.constant(1, module.type_of(lower)))
    first.operands[first.segment(UPPER)[0]] = to.arith("select", is_done, before, upper)
    map_.operands[map_.segment(BOUNDS)[0]] = to.add(first).result
    # The maps must follow their new operand.
    for each in [
        op
        for op in construct.block.ops
        if op.result in construct.operands and op.name == "omp.map.info"
    ]:
        each.remove()
        to.add(each)


def mend_subscripts(module: Module) -> None:
    for each in module.top.walk("omp.map.info"):
        mend_extents(module, each)


def mend_sections(module: Module) -> None:
    for call in module.top.walk("fir.call"):
        if call.get("callee") == f"@_QP{STEP_PROCEDURE}":
            Builder(module, call).call("host_section_step", call.operands)
            call.remove()
    for construct in module.top.walk(*CONSTRUCTS):
        for map_ in maps_on(module, construct):
            mend_map(module, construct, map_)
