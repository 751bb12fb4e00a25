"""Checks that `call ompw_launch` has a region that can become a bare kernel (compiler/flang/bare.c)."""

from __future__ import annotations

from .ir import Module

MARKER = "$__ompw_fortran_host_launch_"


def check_launches(module: Module) -> None:
    for call in module.top.walk("fir.call"):
        if MARKER not in call.get("callee"):
            continue
        rest = call.block.ops[call.block.ops.index(call) + 1 :]
        constructs = (op for op in rest if op.name.startswith("omp.") and op.regions)
        target = next(constructs, None)
        between = rest[: rest.index(target)] if target else []
        if (
            not target
            or target.name != "omp.target"
            or any("fir.call" in op.name and "@_Q" in op.text for op in between)
        ):
            raise call.problem("`!$omp target` must follow ompw_launch directly.")
        has_task = "nowait" in target.parts()[0] or target.get("depend_kinds")
        if (
            has_task
            or target.group(3)
            or target.group(6)
            or target.walk("omp.teams", "omp.parallel")
        ):
            raise target.problem(
                "every thread of an exact launch runs the whole region, on the default device. Leave "
                "out `teams`, `parallel`, `if` and `device`; for `nowait` and `depend`, name a queue."
            )
