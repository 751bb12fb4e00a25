"""Repairs of flang's HLFIR, the first form of a program, in which arrays and clauses are whole."""

from __future__ import annotations

from ..targets import Target
from . import (
    addresses,
    clauses,
    components,
    counters,
    elements,
    firstprivate,
    lastprivate,
    launches,
    maps,
    modules,
    optionals,
    products,
    sections,
    statements,
    tasks,
    teams,
    updates,
    worksharing,
)
from .directives import Source
from .ir import Module


def for_host(module: Module, source: Source, notes: modules.Notes) -> None:
    source.refusals.check_requirements(module.top.get("omp.requires"))
    source.uncounted = clauses.uncounted_loops(module)
    clauses.separate_loops(module, source.uncounted)
    launches.check_launches(module)
    worksharing.refuse_copyprivate(module)
    modules.declare_variables(module, notes)
    clauses.repair_clauses(module, source)
    counters.make_private(module)
    worksharing.separate_nested_loops(module)
    lastprivate.write_last_values(module, source)
    tasks.repair_tasks(module, source)
    maps.repair_maps(module, source)
    optionals.pass_presences(module)
    components.repair_mappers(module, source)
    maps.repair_host_maps(module)
    addresses.use_device_addresses(module)
    optionals.guard_maps(module)
    firstprivate.send_firstprivates(module, source)
    sections.mend_subscripts(module)
    updates.update_components(module)
    sections.mend_sections(module)
    components.repair_components(module, source)
    elements.mend_element_sizes(module)


def for_device(module: Module, source: Source, notes: modules.Notes, target: Target) -> None:
    """flang has written the module for the CPU device, which has all of the host's types."""
    clauses.separate_loops(module, source.uncounted)
    clauses.separate_regions(module)
    modules.declare_variables(module, notes)
    clauses.repair_clauses(module, source)
    counters.make_private(module)
    worksharing.separate_nested_loops(module)
    lastprivate.write_last_values(module, source)
    tasks.repair_tasks(module, source)
    maps.repair_maps(module, source)
    optionals.pass_presences(module)
    components.repair_mappers(module, source)
    if target.vendor != "cpu":
        worksharing.loop_over_sections(module)
    worksharing.repair_loops(module)
    if target.vendor == "cpu":
        return
    teams.repair_teams(module)
    tasks.run_all_in_place(module)
    products.expand_products(module)
    statements.expand_statements(module)
    top = module.top
    top.set("llvm.target_triple", f'"{target.triple}"')
    top.set("omp.is_gpu", "true")
    for name in (
        "fir.target_cpu",
        "fir.target_features",
        "fir.tune_cpu",
        "dlti.dl_spec",
        "llvm.data_layout",
    ):
        if top.get(name):
            top.drop(name)
    top.add_attribute("fir.target_cpu", f'"{target.base}"')
