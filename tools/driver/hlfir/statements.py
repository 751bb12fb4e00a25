"""Keeps a GPU's everyday array statements out of the runtime library."""

from __future__ import annotations

from .arrays import NUMBER, Array, array_in, descriptor_of, dimension, lower_bound
from .ir import Builder, Module, Op

# An array of up to this many elements is read whole before it is written, and can be in registers.
FEW_ELEMENTS = 64


def copy_elements(to: Builder, source: str, target: str, extents: list[str], element: str) -> None:
    indices: list[str] = []
    for extent in reversed(extents):
        to, index = to.loop(extent)
        indices.insert(0, index)
    places = [
        to.grouped("fir.array_coor", [[each], [], [], indices, []], f"!fir.ref<{element}>")
        for each in (source, target)
    ]
    to.op("fir.store", [to.load(places[0]), places[1]])


def span(to: Builder, descriptor: str, array: Array) -> tuple[str, str]:
    """The lowest and the highest address at which an element starts."""
    type_ = f"!fir.ref<{array}>"
    low = high = to.convert(to.op("fir.box_addr", [descriptor], type_), "index")
    for number in range(len(array.extents)):
        extent, stride = dimension(to, descriptor, number)
        reach = to.arith("muli", to.arith("subi", extent, to.constant(1)), stride)
        low = to.arith("addi", low, to.arith("minsi", reach, to.constant(0)))
        high = to.arith("addi", high, to.arith("maxsi", reach, to.constant(0)))
    return low, high


def expand_assignment(module: Module, assignment: Op) -> None:
    """flang calls its runtime unless it can prove that two variables are apart."""
    source, target = map(array_in, assignment.parts()[1])
    if not source or not target or "realloc" in assignment.parts()[0]:
        return
    if source.element != target.element or not NUMBER.fullmatch(source.element):
        return
    to = Builder(module, assignment)
    read = descriptor_of(to, assignment.operands[0], source)
    written = descriptor_of(to, assignment.operands[1], target)
    known = Array([a or b for a, b in zip(source.extents, target.extents)], source.element)
    extents = [
        to.constant(each) if each else dimension(to, written, number)[0]
        for number, each in enumerate(known.extents)
    ]
    if known.size <= FEW_ELEMENTS:
        buffer = descriptor_of(to, to.local(str(known)), known)
        copy_elements(to, read, buffer, extents, known.element)
        copy_elements(to, buffer, written, extents, known.element)
        assignment.remove()
        return
    (low, high), (first, last) = span(to, read, source), span(to, written, target)
    apart = to.arith("ori", to.compare("slt", high, first), to.compare("slt", last, low))
    direct, general = to.branch(apart)
    copy_elements(direct, read, written, extents, known.element)
    assignment.remove()
    general.add(assignment)


def redescribe_operands(module: Module, assignment: Op) -> None:
    """A descriptor from the host points to the host's description of its derived type."""
    to, operands, types = Builder(module, assignment), assignment.operands, assignment.parts()[1]
    for number, type_ in enumerate(types):
        array = array_in(type_)
        if not array or not type_.startswith("!fir.box<") or "!fir.type<" not in array.element:
            continue
        rank = len(array.extents)
        lowers = [lower_bound(to, operands[number], each) for each in range(rank)]
        shift = to.op("fir.shift", lowers, f"!fir.shift<{rank}>")
        types[number] = f"!fir.box<{array}>"
        operands[number] = to.grouped("fir.rebox", [[operands[number]], [shift], []], types[number])
    assignment.set_operands(operands, types)


def fit_exponent(module: Module, power: Op) -> None:
    """The math libraries take a whole exponent in 32 bits only."""
    to, (base, exponent) = Builder(module, power), power.parts()[1]
    type_ = base if exponent == "i64" else "i32"
    power.name = "math.powf" if exponent == "i64" else power.name
    power.set_operands([power.operands[0], to.convert(power.operands[1], type_)], [base, type_])


def expand_statements(module: Module) -> None:
    for power in module.top.walk("math.fpowi"):
        fit_exponent(module, power)
    # compiler/flang/library.c puts all other arrays that flang allocates on the stack, if they fit.
    for allocation in module.top.walk("fir.allocmem"):
        if "must_be_heap" in allocation.text or '".tmp' not in allocation.text:
            Builder(module, allocation).call("outlives_statement", [])
    for assignment in module.top.walk("hlfir.assign"):
        if "!fir.array<" in assignment.text:
            redescribe_operands(module, assignment)
            expand_assignment(module, assignment)
