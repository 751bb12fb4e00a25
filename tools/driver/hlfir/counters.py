"""The variable of a plain DO loop is private in `teams` as in `parallel`, but flang leaves it
shared. The threads that it starts for a `teams loop` even share the loop's temporaries."""

from __future__ import annotations

from .clauses import localise
from .ir import Block, Module, Op


def sets_counter(module: Module, store: Op) -> bool:
    """Whether this is a DO loop's own store. An assignment would be `hlfir.assign`."""
    value, address = store.operands
    while conversion := module.definer(value, "fir.convert"):
        value = conversion.operands[0]
    if step := module.definer(value, "arith.addi"):  # a loop with branches
        load = module.definer(step.operands[0], "fir.load")
        return load is not None and load.operands == [address]
    origin = module.origin(value)
    return isinstance(origin, Block) and origin.owner.name == "fir.do_loop"


def shared_counters(module: Module, loop: Op, construct: Op) -> list[Op]:
    """The declarations of those in a loop that come from outside a construct around it."""
    stores = (op for op in loop.walk("fir.store") if sets_counter(module, op))
    declarations = dict.fromkeys(module.definer(op.operands[1], "hlfir.declare") for op in stores)
    return [op for op in declarations if op and construct not in op.ancestors()]


def move_temporaries(teams: Op, parallel: Op, loop: Op) -> None:
    """Gives each thread the storage that only the loop uses: trip counts and a BLOCK's variables."""
    inside = set(loop.walk())
    used_outside = {value for op in teams.walk() if op not in inside for value in op.operands}
    for op in list(teams.body.ops):
        if op.name == "fir.alloca" and not op.operands and op.result not in used_outside:
            op.remove()
            parallel.body.insert(0, op)


def make_private(module: Module) -> None:
    for teams in module.top.walk("omp.teams"):
        for distribute in teams.walk("omp.distribute"):
            loop = distribute.walk("omp.loop_nest")[0]
            has_threads = distribute.body.ops[0].name == "omp.wsloop"
            construct = distribute.block.owner if has_threads else teams
            if has_threads:
                move_temporaries(teams, construct, loop)
            for declaration in shared_counters(module, loop, construct):
                localise(module, loop if has_threads else teams, declaration, keeps_changes=False)
