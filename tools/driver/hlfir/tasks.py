"""Tasks. On a GPU they run in place, as its runtime would run them: flang crashes on them for AMD.
It also fails on any side if a task in a target region has dependences, or a collapsed loop."""

from __future__ import annotations

import os

from .directives import Source
from .ir import Builder, Module, Op, split
from .serial import Iterations, make_copy, make_plain, recipes_of

TASKS = ("omp.task", "omp.taskloop")
PRIVATES = -2  # the group of operands, of both constructs
EVENT = -1  # that of a task's `detach`


def run_in_place(module: Module, task: Op) -> None:
    recipes, originals = recipes_of(module, task), task.group(PRIVATES)
    if (
        len(task.body.arguments) != len(recipes)  # it takes part in a reduction
        or task.group(EVENT)
        or task.walk("omp.cancel", "omp.cancellation_point")
        or any(len(region) > 1 for recipe in recipes for region in recipe.regions)
        or any(not module.type_of(each).startswith("!fir.ref<") for each in originals)
    ):
        return
    copies = [make_copy(module, task, *pair) for pair in zip(recipes, originals)]
    if task.name == "omp.task":
        make_plain(task, copies)
        return
    for argument, copy in zip(task.body.arguments, copies):
        task.replace_uses(argument, copy)
    to = Builder(module, task)
    iterations = Iterations(to, task.body.ops[0])
    iterations.run(to, to.constant(0), iterations.count)
    task.remove()


def stop_copying(task: Op, number: int) -> None:
    symbols, copy = split(task.get("private_syms")[1:-1]), list(task.body.arguments)[number]
    task.replace_uses(copy, task.group(PRIVATES)[number])
    task.splice(PRIVATES, slice(number, number + 1), {})
    del task.body.arguments[copy], symbols[number]
    if symbols:
        task.set("private_syms", f"[{', '.join(symbols)}]")
    else:
        task.drop("private_syms")


def implicit_copies(module: Module, source: Source, task: Op) -> dict[int, str]:
    """The symbols of the firstprivate variables that no clause names, by their numbers. There are
    none if the directive's words do not tell."""
    (path, line), recipes = task.place(), recipes_of(module, task)
    is_own = os.path.basename(path) == os.path.basename(source.path)
    if not is_own or line not in source.task_copies or len(task.body.arguments) != len(recipes):
        return {}
    parts = [each.get("sym_name").strip('"').rpartition("_firstprivate_") for each in recipes]
    symbols = {number: symbol for number, (symbol, _, _) in enumerate(parts) if symbol}
    names = {number: symbol.rpartition("E")[2] for number, symbol in symbols.items()}
    named = source.task_copies[line]
    if not named <= set(names.values()):
        return {}
    return {number: symbol for number, symbol in symbols.items() if names[number] not in named}


def share_variables(module: Module, source: Source) -> None:
    """A task shares what the threads around it share. flang gives it copies, whose changes are
    lost, if their construct's name has `target` or `teams` in it."""
    aliases: set[Op] = set()  # the declarations that have ceased to be those of copies
    for task in module.top.walk(*TASKS):
        around = list(task.ancestors())
        regions = [op for op in around if op.name in ("omp.parallel", "omp.teams", "omp.target")]
        if all(op.name == "omp.parallel" for op in regions) or regions[0].name == "omp.target":
            continue
        private = {
            op.get("uniq_name").strip('"')
            for op in regions[0].walk("hlfir.declare")
            if op.block.owner in around and op not in aliases
        }
        for number, symbol in reversed(implicit_copies(module, source, task).items()):
            if symbol not in private:
                stop_copying(task, number)
                aliases |= {
                    op
                    for op in task.walk("hlfir.declare")
                    if op.get("uniq_name").strip('"') == symbol
                    and next(each for each in op.ancestors() if each.name in TASKS) is task
                }


def repair_tasks(module: Module, source: Source) -> None:
    share_variables(module, source)
    for target in module.top.walk("omp.target"):
        for task in target.walk("omp.task"):
            if task.get("depend_kinds"):
                Builder(module, task).op("omp.taskwait")
                run_in_place(module, task)
        for loop in target.walk("omp.taskloop"):
            if (
                loop.body.ops[0].name == "omp.loop_nest"
                and len(loop.body.ops[0].body.arguments) > 1
            ):
                run_in_place(module, loop)


def run_all_in_place(module: Module) -> None:
    for task in module.top.walk(*TASKS):
        if task.name == "omp.task" or task.body.ops[0].name == "omp.loop_nest":
            run_in_place(module, task)
