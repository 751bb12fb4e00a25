"""`matmul` on a GPU, where flang's loops would add up the product in a temporary array."""

from __future__ import annotations

import re

from .arrays import NUMBER, array_in, descriptor_of, dimension
from .ir import Builder, Module, Op, renamed

# The order of the tensors for which a product of arrays of unknown shape gets code of its own.
SPACE_DIMENSIONS = 3
# Otherwise the loop for any shape would decide how many registers the kernel takes.
NOT_UNROLLED = "loopAnnotation = #llvm.loop_annotation<unroll = <disable = true>>"


def unknown_extents(to: Builder, variable: str) -> list[str]:
    type_ = to.module.type_of(variable)
    array = array_in(type_) if type_.startswith("!fir.box<") else None
    numbers = [n for n, each in enumerate(array.extents) if each is None] if array else []
    return [dimension(to, variable, number)[0] for number in numbers]


def computation_of(module: Module, product: Op) -> tuple[list[Op], list[str]]:
    """The fewest operations from this one on that leave only numbers to the rest, and those."""
    users: dict[str, list[Op]] = {}
    for op in product.block.owner.walk():
        for value in op.operands:
            users.setdefault(value, []).append(op)
    rest = product.block.ops[product.block.ops.index(product) : -1]
    ops: list[Op] = []
    inside: set[Op] = set()
    results: list[str] = []
    for op in rest:
        ops.append(op)
        inside |= {op, *op.walk()}
        later = {
            value: [each for each in users.get(value, []) if each not in inside]
            for value in [*results, *op.results]
        }
        results = [value for value, each in later.items() if each]
        ends = [
            each[0]
            for each in later.values()
            if [user.name for user in each] == ["hlfir.destroy"] and each[0] in rest
        ]
        numbers = [value for value in results if NUMBER.fullmatch(module.type_of(value))]
        if len(numbers) + len(ends) == len(results):
            return ops + ends, numbers
    return [], []


def add_up(
    to: Builder, factors: list[tuple[str, list[str]]], length: str, own: str, product: Op
) -> str:
    """The dot product of two descriptors' elements. "" stands for the subscript that runs."""
    type_ = product.parts()[2][0].rpartition("x")[2].rstrip(">")
    one, zero = to.constant(1), to.op("fir.zero_bits", [], type_)
    loop = to.module.origin(
        to.grouped("fir.do_loop", [[one], [length], [one], [], [zero]], type_, own)
    )
    assert isinstance(loop, Op)
    to = to.nested(loop, "index", type_)
    index, total = loop.body.arguments
    values = []
    for array, subscripts in factors:
        groups = [[array], [], [], [each or index for each in subscripts], []]
        values.append(to.load(to.grouped("fir.array_coor", groups, f"!fir.ref<{type_}>")))
    kind = type_[0]
    flags = (
        f"fastmath = {product.get('fastmath')}" if kind == "f" and product.get("fastmath") else ""
    )
    term = to.op(f"arith.mul{kind}", values, type_, flags)
    to.before.set_operands([to.op(f"arith.add{kind}", [total, term], type_, flags)], [type_])
    return loop.result


def compute_by_element(module: Module, product: Op, order: int | None) -> None:
    """Then flang computes each element where it is used. `order` stands for unknown extents."""
    to, gives = Builder(module, product), product.parts()[2][0]
    arrays = [array for each in product.parts()[1] if (array := array_in(each))]
    element = gives.rpartition("x")[2].rstrip(">")
    users = [op for op in product.block.owner.walk() if product.result in op.operands]
    if (
        [each.element for each in arrays] != [element] * 2
        or not re.fullmatch(r"[if]\d+", element)
        or any(op.name == "hlfir.matmul" for op in users)  # it would compute each many times
    ):
        return
    left, right = (descriptor_of(to, *pair) for pair in zip(product.operands, arrays))
    extents = [
        to.constant(each or order or 0) if each or order else dimension(to, descriptor, number)[0]
        for descriptor, array in zip((left, right), arrays)
        for number, each in enumerate(array.extents)
    ]
    rows = len(arrays[0].extents) - 1
    length, shape = extents[rows], extents[:rows] + extents[rows + 2 :]
    own = "" if order or arrays[0].extents[rows] else NOT_UNROLLED
    groups = [[to.op("fir.shape", shape, f"!fir.shape<{len(shape)}>")], [], []]
    elemental = module.origin(to.grouped("hlfir.elemental", groups, gives, "unordered"))
    assert isinstance(elemental, Op)
    to = to.nested(elemental, *["index"] * len(shape))
    indices = list(elemental.body.arguments)
    factors = [(left, [*indices[:rows], ""]), (right, ["", *indices[rows:]])]
    to.before.name = "hlfir.yield_element"
    to.before.set_operands([add_up(to, factors, length, own, product)], [element])
    product.block.owner.replace_uses(product.result, elemental.result)
    product.remove()


def specialise_product(module: Module, product: Op) -> None:
    """Copies the computation under a test of the shapes, from which LLVM then unrolls its loops."""
    ops, numbers = computation_of(module, product)
    to = Builder(module, product)
    extents = [extent for each in product.operands for extent in unknown_extents(to, each)]
    if not ops or not extents:
        return
    is_small = to.constant(1, "i1")
    for extent in extents:
        is_small = to.arith(
            "andi", is_small, to.compare("eq", extent, to.constant(SPACE_DIMENSIONS))
        )
    types = [module.type_of(each) for each in numbers]
    choice = to.add(to.make("fir.if", [is_small], types))
    small, general = to.nested(choice), to.nested(choice)
    names: dict[str, str] = {}
    copies = [small.add(module.copy(op, names)) for op in ops]
    for op in ops:
        op.remove()
    for old, new in zip(numbers, choice.results):
        choice.block.owner.replace_uses(old, new)
    for op in ops:
        general.add(op)
    small.before.set_operands([renamed(each, names) for each in numbers], types)
    general.before.set_operands(numbers, types)
    compute_by_element(module, copies[0], SPACE_DIMENSIONS)
    compute_by_element(module, product, None)


def expand_products(module: Module) -> None:
    seen: set[tuple[str, int]] = set()  # a second product would double the statement again
    for product in module.top.walk("hlfir.matmul"):
        if product.place() not in seen:
            seen.add(product.place())
            specialise_product(module, product)
