"""A `target update` of a derived type also moves its allocatable components. flang's does not."""

from __future__ import annotations

from typing import NamedTuple

from .arrays import address_type, array_in, describe, dimension
from .clauses import BY_ADDRESS, DESCRIPTORS, flags_of
from .ir import Builder, Module, Op, inner, split
from .sections import CONSTRUCTS, LOWER, UPPER, bounds_of, describe_map, maps_on, new_bounds

ALLOCATABLE = "<!fir.heap<"


class Run(NamedTuple):
    """The elements of a section along one dimension."""

    skipped: str
    length: str
    step: str


def components_of(record: str) -> list[str]:
    """Their types. Where a type refers to itself, it is only named."""
    listed = record.partition("{")[2].removesuffix("}>")
    return [each.partition(":")[2] for each in split(listed, ",")]


def element_of(descriptor: str) -> str:
    type_ = inner(address_type(descriptor))
    return array.element if (array := array_in(type_)) else type_


def has_allocatables(type_: str) -> bool:
    return type_.startswith("!fir.type<") and ALLOCATABLE in type_


def extents_of(to: Builder, descriptor: str) -> list[str]:
    array = array_in(inner(to.module.type_of(descriptor)))
    return [dimension(to, descriptor, n)[0] for n in range(len(array.extents) if array else 0)]


def if_there(to: Builder, descriptor: str) -> tuple[Builder, str]:
    """Where to handle an array that is allocated, and its address as a number."""
    type_ = address_type(to.module.type_of(descriptor))
    address = to.convert(to.op("fir.box_addr", [descriptor], type_), "index")
    return to.branch(to.compare("ne", address, to.constant(0)))[0], address


def run_of(to: Builder, number: int, bounds: Op) -> Run:
    first, last = (to.convert(bounds.group(side)[0], "index") for side in (LOWER, UPPER))
    step = to.convert(to.call("host_step_of", [to.constant(number, "i32")], "i64"), "index")
    length = to.arith("divsi", to.arith("addi", to.arith("subi", last, first), step), step)
    return Run(first, length, step)


class Update:
    def __init__(self, construct: Op, map_: Op) -> None:
        self.groups = [construct.group(number) for number in CONSTRUCTS[construct.name][:2]]
        self.direction = "from" if "from" in flags_of(map_) else "to"

    def move_allocatable(self, to: Builder, descriptor: str) -> None:
        then, address = if_there(to, descriptor)
        size = then.op("fir.box_elesize", [descriptor], "index")
        for extent in extents_of(then, descriptor):
            size = then.arith("muli", size, extent)
        own = f"map_capture_type = {BY_ADDRESS}, var_type = i8"
        own += f", map_type = #omp<clause_map_flags {self.direction}>"
        operands = [[then.convert(address, "!fir.ref<i8>")], [], [], [new_bounds(then, size)]]
        map_ = then.grouped("omp.map.info", operands, "!fir.ref<i8>", own)
        then.grouped("omp.target_update", [[], *self.groups, [map_]])
        self.visit_all(then, descriptor)

    def visit_record(self, to: Builder, address: str) -> None:
        base = to.module.type_of(address)
        for number, type_ in enumerate(components_of(inner(base))):
            array = array_in(type_)
            is_allocatable = type_.startswith(DESCRIPTORS) and inner(type_).startswith("!fir.heap<")
            is_part = not type_.startswith(DESCRIPTORS)
            if not is_allocatable and not (is_part and ALLOCATABLE in type_):
                continue
            own = f"baseType = {base}, field_indices = array<i32: {number}>"
            place = to.op("fir.coordinate_of", [address], f"!fir.ref<{type_}>", own)
            if is_allocatable:
                self.move_allocatable(to, to.load(place))
            else:
                extents = [to.constant(each or 0) for each in array.extents] if array else []
                self.visit_all(to, describe(to, place, extents))

    def visit_all(self, to: Builder, descriptor: str) -> None:
        if has_allocatables(element_of(to.module.type_of(descriptor))):
            runs = [Run(to.constant(0), n, to.constant(1)) for n in extents_of(to, descriptor)]
            self.visit(to, descriptor, runs)

    def visit(self, to: Builder, descriptor: str, runs: list[Run]) -> None:
        to, address = if_there(to, descriptor)
        for number, run in enumerate(runs):
            to, index = to.loop(run.length)
            passed = to.arith("muli", to.arith("subi", index, to.constant(1)), run.step)
            position = to.arith("addi", run.skipped, passed)
            offset = to.arith("muli", position, dimension(to, descriptor, number)[1])
            address = to.arith("addi", address, offset)
        element = element_of(to.module.type_of(descriptor))
        self.visit_record(to, to.convert(address, f"!fir.ref<{element}>"))


def update_components(module: Module) -> None:
    for construct in module.top.walk("omp.target_update"):
        for map_ in maps_on(module, construct):
            array = array_in(type_ := map_.get("var_type"))
            is_whole = map_.get("partial_map") != "true" and not type_.startswith(DESCRIPTORS)
            if not is_whole or not has_allocatables(array.element if array else type_):
                continue
            to = Builder(module, construct)
            descriptor = to.load(describe_map(to, map_))
            bounds = bounds_of(module, map_)[: len(extents_of(to, descriptor))]
            runs = [run_of(to, number, each) for number, each in enumerate(bounds)]
            Update(construct, map_).visit(to, descriptor, runs)
