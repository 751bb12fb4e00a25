"""What flang leaves out of worksharing on devices: barriers, `ordered`, `dist_schedule` and
`sections`."""

from __future__ import annotations

from .ir import Builder, Module, Op
from .serial import Iterations, make_plain

CHUNK = 2  # the group of operands of omp.distribute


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


def start_nest(module: Module, before: Op, limits: list[str]) -> tuple[Builder, str]:
    """The one loop of a construct that has no body of its own any more, and its index."""
    to = Builder(module, before)
    own = "collapse_num_loops = 1 : i64, loop_inclusive"
    nest = to.add(to.make("omp.loop_nest", limits, [], own))
    inside = to.nested(nest, "i32")
    inside.before.name = "omp.yield"
    return inside, next(iter(nest.body.arguments))


def deal_chunks(module: Module, distribute: Op) -> None:
    """Teams take the iterations of a loop in turn. So the new loop has one for each team."""
    to, nest = Builder(module, distribute), distribute.body.ops[0]
    iterations, one = Iterations(to, nest), to.constant(1, "i32")
    limits = [one, to.call_symbol("omp_get_num_teams", [], "i32"), one]
    teams, sizes = to.convert(limits[1], "index"), distribute.group(CHUNK)
    size = to.convert(sizes[0], "index") if sizes else divide_up(to, iterations.count, teams)
    size = to.arith("maxsi", size, to.constant(1))
    stride = to.arith("muli", size, teams)

    to, team = start_nest(module, nest, limits)
    first = to.arith(
        "muli", to.convert(to.arith("subi", team, to.constant(1, "i32")), "index"), size
    )
    to, turn = to.loop(divide_up(to, to.arith("subi", iterations.count, first), stride))
    start = to.arith(
        "addi", first, to.arith("muli", to.arith("subi", turn, to.constant(1)), stride)
    )
    iterations.run(to, start, to.arith("minsi", size, to.arith("subi", iterations.count, start)))


def divide_up(to: Builder, total: str, part: str) -> str:
    return to.arith("divsi", to.arith("addi", total, to.arith("subi", part, to.constant(1))), part)


def loop_over_sections(module: Module) -> None:
    """flang's own code for them does not compile for AMD."""
    for construct in module.top.walk("omp.sections"):
        sections = [op for op in construct.body.ops if op.name == "omp.section"]
        if len(sections) != len(construct.body.ops) - 1 or construct.walk("omp.cancel"):
            continue
        to, end = Builder(module, construct), construct.body.ops[-1]
        limits = [to.constant(each, "i32") for each in (1, len(sections), 1)]
        privates, reductions = (len(construct.segment(group)) for group in (-2, -1))
        construct.name = "omp.wsloop"
        construct.set("operandSegmentSizes", f"array<i32: 0, 0, 0, 0, {privates}, {reductions}, 0>")
        to, index = start_nest(module, end, limits)
        end.remove()
        for number, section in enumerate(sections, 1):
            section.remove()
            make_plain(section, list(construct.body.arguments))
            to.branch(to.compare("eq", index, to.constant(number, "i32")))[0].add(section)


def repair_loops(module: Module) -> None:
    for distribute in module.top.walk("omp.distribute"):
        is_alone = distribute.body.ops[0].name == "omp.loop_nest"
        if is_alone and "dist_schedule_static" in distribute.parts()[0]:
            deal_chunks(module, distribute)
    for loop in module.top.walk("omp.wsloop"):
        owner = loop.block.owner
        if owner.name == "omp.distribute":
            continue
        following = loop.following()
        ends_region = owner.name == "omp.parallel" and following.name == "omp.terminator"
        if "nowait" not in loop.parts()[0] and not ends_region:
            Builder(module, following).op("omp.barrier")
        if loop.get("ordered"):
            run_in_order(module, loop)
