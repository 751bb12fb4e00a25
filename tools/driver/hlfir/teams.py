"""The constructs whose code from flang cannot run on a GPU's threads."""

from __future__ import annotations

from .arrays import NUMBER, bytes_of
from .ir import Builder, Module, Op, inner, split

LOOP_WRAPPERS = ("omp.distribute", "omp.wsloop", "omp.simd")
# The group of operands with the reduction variables. They are the last arguments of the block.
REDUCTIONS = {"omp.teams": 6, "omp.parallel": 5, "omp.wsloop": 5, "omp.sections": 3, "omp.simd": 6}
# flang's names of the operators, and those of devicertl/fortran/helpers.c.
OPERATORS = {
    "add": "add",
    "multiply": "multiply",
    "max": "max",
    "min": "min",
    "iand": "and",
    "ior": "or",
    "ieor": "xor",
    "and": "and",
    "or": "or",
    "eqv": "eqv",
    "neqv": "xor",
}
ALLOCATE, INITIALISE, COMBINE, CLEAN_UP = 0, 1, 2, 4  # the regions of a reduction's recipe


def combine_atomically(module: Module, recipe: Op, construct: Op) -> None:
    """Makes the recipe's combiner safe for all threads at once."""
    operator = OPERATORS.get(recipe.get("sym_name").strip('"').partition("_")[0])
    combiner = [each for op in recipe.regions[COMBINE][0].ops for each in [op, *op.walk()]]
    for store in (op for op in combiner if op.name == "fir.store"):
        value, address = store.operands
        element = module.type_of(value)
        loads = [
            op for op in store.block.ops if op.name == "fir.load" and op.parts()[2] == [element]
        ]
        if not operator or not NUMBER.fullmatch(element) or len(loads) != 2:
            raise construct.problem(
                "a GPU reduces arrays and allocatables only with Fortran's own operators. Reduce "
                "each scalar by itself."
            )
        if operator == "multiply" and "complex" in element:
            raise construct.problem(
                "a GPU has no product reduction of complex arrays. Reduce each scalar by itself."
            )
        is_logical = "logical" in element
        tag = (
            f"i{bytes_of(element) * 8}"
            if is_logical
            else element.replace("complex<f", "c").strip(">")
        )
        to = Builder(module, store)
        places = [to.convert(each, "!fir.ref<none>") for each in (address, loads[1].operands[0])]
        to.call(f"reduce_{operator}_{tag}", places)
        store.remove()


def drop_reduction(module: Module, construct: Op, number: int) -> str:
    """Takes a variable off the clause, and returns the argument that was its private copy."""
    segment = construct.segment(REDUCTIONS[construct.name])
    construct.splice(REDUCTIONS[construct.name], slice(number, number + 1), {})
    for name, start, end in (("reduction_syms", "[", "]"), ("reduction_byref", "array<i1: ", ">")):
        items = split(construct.get(name)[len(start) : -1])
        del items[number]
        if items:
            construct.set(name, start + ", ".join(items) + end)
        else:
            construct.drop(name)
    # Each `section` has these arguments too.
    sections = [op for op in construct.body.ops if op.name == "omp.section"]
    copies = [list(op.body.arguments)[number - len(segment)] for op in [construct, *sections]]
    for op, copy in zip([construct, *sections], copies):
        del op.body.arguments[copy]
        op.replace_uses(copy, copies[0])
    return copies[0]


def only_passes_on(module: Module, construct: Op, copy: str) -> bool:
    """Whether the construct needs no copy, as only the reductions inside it would use that. That of
    `simd` has no copy of its own."""
    return all(
        op.name == "hlfir.declare"
        or (op.name in REDUCTIONS.keys() - {"omp.simd"} and value in op.group(REDUCTIONS[op.name]))
        for op in construct.walk()
        for value in op.operands
        if module.declared(value) == copy
    )


def reduce_array(module: Module, construct: Op, number: int, recipe: Op) -> None:
    """Each thread fills a copy, and adds it to the original by itself."""
    original = construct.group(REDUCTIONS[construct.name])[number]
    argument = drop_reduction(module, construct, number)
    if construct.name == "omp.simd" or (
        construct.name == "omp.teams" and only_passes_on(module, construct, argument)
    ):
        construct.replace_uses(argument, original)
        return
    is_region = construct.name in ("omp.teams", "omp.parallel")
    if is_region:
        start = construct.body.ops[0]
        ends = [
            each.ops[-1] for each in construct.blocks() if each.ops[-1].name == "omp.terminator"
        ]
    else:
        start = construct
        while start.block.owner.name in LOOP_WRAPPERS:
            start = start.block.owner
        ends = [start.block.ops[start.block.ops.index(start) + 1]]
    to = Builder(module, start)
    storage = to.inline(recipe.regions[ALLOCATE][0], [])
    copy = to.inline(recipe.regions[INITIALISE][0], [original, *storage])[0]
    construct.replace_uses(argument, copy)
    for end in ends:
        to = Builder(module, end)
        to.inline(recipe.regions[COMBINE][0], [original, copy])
        if start is construct and "nowait" not in construct.parts()[0]:
            to.op("omp.barrier")


def keep_off_heap(module: Module, recipe: Op) -> None:
    """Puts the copy of an array on the stack, unless the program can deallocate it."""
    for allocation in recipe.walk("fir.allocmem"):
        to, type_ = Builder(module, allocation), allocation.parts()[2][0]
        groups = [allocation.group(0), allocation.group(1)]
        local = to.grouped(
            "fir.alloca", groups, f"!fir.ref<{inner(type_)}>", f"in_type = {inner(type_)}"
        )
        recipe.replace_uses(allocation.result, to.convert(local, type_))
        allocation.remove()
    for release in recipe.walk("fir.freemem"):
        release.remove()


def repair_reductions(module: Module) -> None:
    """flang's code passes only an array's address between threads, and that is on a stack."""
    prepared: set[Op] = set()
    for construct in module.top.walk(*REDUCTIONS):
        symbols = split(construct.get("reduction_syms")[1:-1])
        for number, symbol in reversed(list(enumerate(symbols))):
            recipe = module.symbols[symbol[1:].strip('"')]
            if not recipe.get("type").startswith("!fir.ref<!fir.box<"):
                continue
            if recipe not in prepared:
                prepared.add(recipe)
                combine_atomically(module, recipe, construct)
                keep_off_heap(module, recipe)
            reduce_array(module, construct, number, recipe)
    for recipe in prepared:
        recipe.remove()


def take_turns(module: Module, critical: Op) -> None:
    """Lanes in lockstep cannot wait for each other, so those of a warp enter one at a time."""
    to = Builder(module, critical)
    lanes = to.call("active_lanes", [], "i64")
    inside, turn = to.loop(to.convert(to.call("count_lanes", [lanes], "i32"), "index"))
    has_turn = inside.call("has_turn", [lanes, inside.convert(turn, "i32")], "i32")
    critical.remove()
    inside.branch(inside.compare("ne", has_turn, inside.constant(0, "i32")))[0].add(critical)
    inside.call("end_turn", [lanes])


def repair_teams(module: Module) -> None:
    repair_reductions(module)
    for recipe in module.top.walk("omp.private"):
        if recipe.get("type").startswith("!fir.box<!fir.array<"):
            keep_off_heap(module, recipe)
    for critical in module.top.walk("omp.critical"):
        take_turns(module, critical)
