"""What flang leaves out of a worksharing loop on every device: its barrier, and `ordered`."""

from __future__ import annotations

from .ir import Builder, Module, Op


def enclose(module: Module, inside: Op, construct: Op) -> None:
    """Moves an operation into a new construct that stands before it."""
    inside.remove()
    end = Builder(module, construct).nested(construct).before
    end.name = "omp.terminator"
    Builder(module, end).add(inside)


def run_in_order(module: Module, loop: Op) -> None:
    """The first thread runs all of it, as a team of its own."""
    to = Builder(module, loop)
    team = module.origin(to.grouped("omp.parallel", [[], [], [], [to.constant(1, "i32")], [], []]))
    assert isinstance(team, Op)
    enclose(module, loop, team)
    to = Builder(module, team)
    enclose(module, team, to.add(to.make("omp.master", [], [])))


def repair_loops(module: Module) -> None:
    for loop in module.top.walk("omp.wsloop"):
        owner = loop.block.owner
        if owner.name == "omp.distribute":
            continue
        following = loop.block.ops[loop.block.ops.index(loop) + 1]
        ends_region = owner.name == "omp.parallel" and following.name == "omp.terminator"
        if "nowait" not in loop.parts()[0] and not ends_region:
            Builder(module, following).op("omp.barrier")
        if loop.get("ordered"):
            run_in_order(module, loop)
