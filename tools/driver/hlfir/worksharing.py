"""What flang leaves out of worksharing on devices: barriers, `ordered`, schedules,
`sections`, `workshare` and `copyprivate`."""

from __future__ import annotations

from .ir import REGIONS, Builder, Module, Op
from .serial import Iterations, make_plain

TEAMS_CHUNK, THREADS_CHUNK = 2, -1  # the groups of operands of omp.distribute and omp.wsloop


def enclose(module: Module, inside: Op, construct: Op) -> None:
    """Moves an operation into a new construct that stands before it."""
    inside.remove()
    end = Builder(module, construct).nested(construct).before
    end.name = "omp.terminator"
    Builder(module, end).add(inside)


def run_alone(module: Module, loop: Op) -> Op:
    """A thread that meets the loop runs all of it, as a team of its own."""
    to = Builder(module, loop)
    team = module.origin(to.grouped("omp.parallel", [[], [], [], [to.constant(1, "i32")], [], []]))
    assert isinstance(team, Op)
    enclose(module, loop, team)
    return team


def separate_nested_loops(module: Module) -> None:
    """A `loop bind(parallel)` cannot use the threads that share out the `teams loop` around it."""
    for loop in module.top.walk("omp.wsloop"):
        around = [op.name for op in loop.ancestors() if op.name in ("omp.wsloop", "omp.parallel")]
        if around[:1] == ["omp.wsloop"]:
            run_alone(module, loop)


def run_in_order(module: Module, loop: Op) -> None:
    """The first thread runs all of it."""
    team = run_alone(module, loop)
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


def deal_out(module: Module, construct: Op, chunk: list[str], count_members: str) -> None:
    """Teams and threads take the iterations of a loop in turn. So the new loop has one for each
    member, in which it runs its chunks, or without a size for those its one block."""
    to, nest = Builder(module, construct), construct.walk("omp.loop_nest")[0]
    iterations, one = Iterations(to, nest), to.constant(1, "i32")
    limits = [one, to.call_symbol(count_members, [], "i32"), one]
    members, count = to.convert(limits[1], "index"), iterations.count
    if chunk:
        size = to.arith("maxsi", to.convert(chunk[0], "index"), to.constant(1))
    else:
        size, longer = to.arith("divsi", count, members), to.arith("remsi", count, members)

    to, member = start_nest(module, nest, limits)
    member = to.arith("subi", to.convert(member, "index"), to.constant(1))
    first = to.arith("muli", member, size)
    if not chunk:
        extra = to.arith("minsi", member, longer)
        with_own = to.arith("minsi", to.arith("addi", member, to.constant(1)), longer)
        size = to.arith("addi", size, to.arith("subi", with_own, extra))
        iterations.run(to, to.arith("addi", first, extra), size)
        return
    stride = to.arith("muli", size, members)
    to, turn = to.loop(divide_up(to, to.arith("subi", count, first), stride))
    start = to.arith(
        "addi", first, to.arith("muli", to.arith("subi", turn, to.constant(1)), stride)
    )
    iterations.run(to, start, to.arith("minsi", size, to.arith("subi", count, start)))


def promises_neighbours(module: Module, loop: Op) -> bool:
    """Whether the schedule gives neighbouring iterations to one thread."""
    kind, chunk = loop.get("schedule_kind"), loop.group(THREADS_CHUNK)
    if not chunk:
        return "static" in kind
    size = module.definer(chunk[0], "arith.constant")
    return "guided" not in kind and not (size and size.get("value").startswith("1 :"))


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


def refuse_copyprivate(module: Module) -> None:
    """flang drops the whole of such a `single` from a device's code."""
    for single in module.top.walk("omp.single"):
        if single.get("copyprivate_syms") and any(
            op.name == "omp.target" or op.get("omp.declare_target") for op in single.ancestors()
        ):
            raise single.problem("flang has no copyprivate on a device. Use a shared variable.")


def repair_loops(module: Module) -> None:
    # flang's own code has no barriers between the statements, and needs `copyprivate`.
    for construct in module.top.walk("omp.workshare"):
        own = "nowait, " * ("nowait" in construct.parts()[0])
        own += "operandSegmentSizes = array<i32: 0, 0, 0, 0>"
        construct.name = "omp.single"
        construct.text = f" <{{{own}}}> {REGIONS} : () -> () {construct.parts()[3]}"
    for distribute in module.top.walk("omp.distribute"):
        is_alone = distribute.body.ops[0].name == "omp.loop_nest"
        if is_alone and "dist_schedule_static" in distribute.parts()[0]:
            deal_out(module, distribute, distribute.group(TEAMS_CHUNK), "omp_get_num_teams")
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
        elif promises_neighbours(module, loop):
            deal_out(module, loop, loop.group(THREADS_CHUNK), "omp_get_num_threads")
