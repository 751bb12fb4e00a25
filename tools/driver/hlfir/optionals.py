"""Optional arguments that are absent. flang reads them for their maps, and a region takes them for
present."""

from __future__ import annotations

from .arrays import NUMBER, address_type, array_in
from .clauses import DESCRIPTORS, pass_value
from .ir import Builder, Module, Op, inner
from .sections import BOUNDS, CONSTRUCTS, LOWER, UPPER, maps_on, new_bounds


def is_optional(declaration: Op) -> bool:
    return "optional" in declaration.get("fortran_attrs")


def presence(to: Builder, declaration: Op) -> str:
    return to.op("fir.is_present", [declaration.results[1]], "i1")


def pass_presence(module: Module, target: Op) -> None:
    """On every side, as a region gains an argument."""
    around = list(target.ancestors())
    function = next(op for op in around if op.name == "func.func")
    outside = {
        op.get("uniq_name"): op for op in function.walk("hlfir.declare") if op.block.owner in around
    }
    for declaration in [op for op in target.body.ops if op.name == "hlfir.declare"]:
        if not is_optional(declaration):
            continue
        to, original = Builder(module, target), outside.get(declaration.get("uniq_name"))
        flag = to.convert(presence(to, original), "i32") if original else to.constant(1, "i32")
        to, variable = Builder(module, declaration), declaration.operands[0]
        flag = to.load(pass_value(module, target, flag))
        absent = to.op("fir.absent", [], module.type_of(variable))
        is_present = to.compare("ne", flag, to.constant(0, "i32"))
        declaration.operands[0] = to.arith("select", is_present, variable, absent)


def clear_descriptor(module: Module, storage: Op) -> None:
    """flang copies an argument's descriptor here only if there is one."""
    to, type_ = Builder(module, storage.following()), inner(module.type_of(storage.result))
    data, array = inner(type_), array_in(type_.replace("!fir.class<", "!fir.box<", 1))
    null = to.op("fir.zero_bits", [], address_type(type_))
    zeros = [to.constant(0)] * len(array.extents) if array else []
    shape = [to.op("fir.shape", zeros, f"!fir.shape<{len(zeros)}>")] if zeros else []
    length = [to.constant(0)] if ",?>" in data.partition("!fir.type<")[0] else []
    empty = to.grouped("fir.embox", [[null], shape, [], length, []], type_)
    to.op("fir.store", [empty, storage.result])


def map_nothing(to: Builder, map_: Op, is_present: str) -> None:
    module = to.module
    if map_.group(BOUNDS):
        first = module.definer(map_.group(BOUNDS)[0], "omp.map.bounds")
        assert first
        bounds = module.copy(first, {})
        lower, upper = (bounds.group(side)[0] for side in (LOWER, UPPER))
        before = to.arith("subi", lower, to.constant(1, module.type_of(lower)))
        bounds.operands[bounds.segment(UPPER)[0]] = to.arith("select", is_present, upper, before)
        map_.operands[map_.segment(BOUNDS)[0]] = to.add(bounds).result
        return
    new = new_bounds(to, to.arith("select", is_present, to.constant(1), to.constant(0)))
    map_.splice(BOUNDS, slice(None), {new: module.type_of(new)})


def guard_map(module: Module, construct: Op, map_: Op) -> None:
    to, variable = Builder(module, map_), map_.operands[0]
    declaration, type_ = module.definer(variable, "hlfir.declare"), inner(module.type_of(variable))
    if not declaration or not is_optional(declaration) or type_.startswith("!fir.box<"):
        return
    is_present = presence(to, declaration)
    if construct.name == "omp.target" and NUMBER.fullmatch(type_):  # it may be copied by value
        map_.operands[0] = to.arith("select", is_present, variable, to.local(type_))
    else:
        map_nothing(to, map_, is_present)


def guard_maps(module: Module) -> None:
    for test in module.top.walk("fir.is_present"):
        declaration, branch = module.definer(test.operands[0], "hlfir.declare"), test.following()
        if declaration and is_optional(declaration) and branch.name == "fir.if":
            for store in branch.walk("fir.store"):
                storage = module.definer(store.operands[1], "fir.alloca")
                if storage and storage.get("in_type").startswith(DESCRIPTORS):
                    clear_descriptor(module, storage)
    for construct in module.top.walk(*CONSTRUCTS):
        for map_ in maps_on(module, construct):
            guard_map(module, construct, map_)


def pass_presences(module: Module) -> None:
    for target in module.top.walk("omp.target"):
        pass_presence(module, target)
