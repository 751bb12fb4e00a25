"""The maps of strings and polymorphic variables. For the size of an element flang takes that of one
character, or of the declared type."""

from __future__ import annotations

import re

from .arrays import array_in, unknown_length
from .clauses import MEMBERS
from .ir import Builder, Module, Op
from .sections import BOUNDS, descriptor_of_map, new_bounds

STRING = r"!fir.char<(\d)(?:,(\d+|\?))?>"


def widen(to: Builder, map_: Op, part: str, count: str) -> None:
    """Gives the map one more dimension, which runs over the parts of an element."""
    bounds = new_bounds(to, to.convert(count, "index"))
    map_.splice(BOUNDS, slice(0, 0), {bounds: to.module.type_of(bounds)})
    map_.set("var_type", part)


def mend_element_size(module: Module, map_: Op) -> None:
    to, variable = Builder(module, map_), map_.operands[0]
    array = array_in(module.type_of(variable))
    string = re.fullmatch(STRING, array.element if array else map_.get("var_type"))
    if address := descriptor_of_map(module, map_):
        described = module.type_of(address).removeprefix("!fir.ref<")
        if described.startswith("!fir.class<") or (string and described.startswith("!fir.box<")):
            widen(to, map_, "i8", to.op("fir.box_elesize", [to.load(address)], "index"))
    elif array and string and map_.group(BOUNDS):
        kind, length = int(string[1]), string[2] or "1"
        for count in (
            unknown_length(module, variable) if length == "?" else [to.constant(int(length))]
        ):
            widen(to, map_, f"i{8 * kind}", count)


def send_only_length(module: Module, pair: Op) -> None:
    """A region reads an assumed length from an unnamed pair, whose address would map one string."""
    if data := module.definer(pair.group(MEMBERS)[0], "omp.map.info"):
        to = Builder(module, data)
        widen(to, data, "i8", to.constant(0))


def mend_element_sizes(module: Module) -> None:
    for map_ in module.top.walk("omp.map.info"):
        if not map_.group(MEMBERS) and not map_.get("mapper_id"):
            mend_element_size(module, map_)
        elif map_.get("var_type").startswith("!fir.boxchar<") and map_.get("name") == '""':
            send_only_length(module, map_)
