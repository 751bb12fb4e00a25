"""Runs tasks in place. A GPU's runtime would do the same, and flang crashes on them for AMD. It
also fails on any side if a task in a target region has dependences, or a collapsed loop."""

from __future__ import annotations

from .ir import Builder, Module, Op
from .serial import Iterations, make_copy, make_plain, recipes_of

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


def repair_tasks(module: Module) -> None:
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
    for task in module.top.walk("omp.task", "omp.taskloop"):
        if task.name == "omp.task" or task.body.ops[0].name == "omp.loop_nest":
            run_in_place(module, task)
