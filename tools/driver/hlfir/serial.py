"""Turns the body of a construct into plain code, for the thread that meets it."""

from __future__ import annotations

from .ir import REGIONS, Builder, Module, Op, split

INITIALISE, COPY, DEALLOCATE = 0, 1, 2  # the regions of a private variable's recipe


def make_plain(construct: Op, arguments: list[str]) -> None:
    """Leaves a region that runs once, with these values in the place of its arguments."""
    for argument, value in zip(construct.body.arguments, arguments):
        construct.replace_uses(argument, value)
    construct.body.arguments.clear()
    for end in (block.ops[-1] for block in construct.blocks()):
        if end.name in ("omp.terminator", "omp.yield"):
            end.name = "scf.yield"
    construct.text = f" {REGIONS} : () -> () {construct.parts()[3]}"
    construct.name, construct.operands = "scf.execute_region", []


def recipes_of(module: Module, construct: Op) -> list[Op]:
    symbols = split(construct.get("private_syms")[1:-1])
    return [module.symbols[symbol[1:].strip('"')] for symbol in symbols]


def make_copy(module: Module, construct: Op, recipe: Op, original: str) -> str:
    """A private variable that lives from before the construct until after it."""
    to = Builder(module, construct)
    copy = to.local(recipe.get("type"))
    for block in recipe.regions[INITIALISE] + recipe.regions[COPY]:
        to.inline(block, [original, copy])
    for block in recipe.regions[DEALLOCATE]:
        Builder(module, construct.following()).inline(block, [copy])
    return copy


class Iterations:
    """Those of an `omp.loop_nest`, numbered from 0 over all of its loops."""

    def __init__(self, to: Builder, nest: Op) -> None:
        self.nest, depth = nest, len(nest.body.arguments)
        limits = [to.convert(each, "index") for each in nest.operands]
        self.loops: list[tuple[str, str, str]] = []  # the first index, the step and the count
        self.count = to.constant(1)
        for first, last, step in zip(limits, limits[depth:], limits[2 * depth :]):
            count = to.arith("divsi", to.arith("addi", to.arith("subi", last, first), step), step)
            count = to.arith("maxsi", count, to.constant(0))
            self.loops.append((first, step, count))
            self.count = to.arith("muli", self.count, count)

    def run(self, to: Builder, start: str, count: str) -> None:
        """Moves the nest's body into a loop over some of them."""
        to, number = to.loop(count)
        number = to.arith("addi", start, to.arith("subi", number, to.constant(1)))
        indices: list[str] = []
        for argument, (first, step, length) in zip(
            reversed(self.nest.body.arguments), reversed(self.loops)
        ):
            is_outermost = len(indices) == len(self.loops) - 1
            steps = number if is_outermost else to.arith("remsi", number, length)
            index = to.arith("addi", first, to.arith("muli", steps, step))
            indices.insert(0, to.convert(index, to.module.type_of(argument)))
            number = number if is_outermost else to.arith("divsi", number, length)
        self.nest.remove()
        make_plain(self.nest, indices)
        to.add(self.nest)
