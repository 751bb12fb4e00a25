"""The types of arrays, and their descriptors."""

from __future__ import annotations

import math
import re
from typing import NamedTuple

from .ir import Builder, Module, inner

WRAPPERS = ("!fir.ref<", "!fir.box<", "!fir.heap<", "!fir.ptr<")
NUMBER = re.compile(r"[if]\d+|complex<f\d+>|!fir.logical<\d>")
ANY_STRING = r"!fir.char<\d,\?>"
LENGTHS = 2  # the group of operands of hlfir.declare


class Array(NamedTuple):
    extents: list[int | None]  # None where only the run knows
    element: str

    def __str__(self) -> str:
        extents = "".join(f"{'?' if each is None else each}x" for each in self.extents)
        return f"!fir.array<{extents}{self.element}>"

    @property
    def size(self) -> float:
        return math.prod(math.inf if each is None else each for each in self.extents)


def bytes_of(number: str) -> int:
    digits = int(re.sub(r"\D", "", number))
    return digits if "logical" in number else digits // 8 * (2 if "complex" in number else 1)


def array_in(type_: str) -> Array | None:
    """The array that a variable's type refers to."""
    while type_.startswith(WRAPPERS):
        type_ = inner(type_)
    found = re.fullmatch(r"!fir.array<((?:(?:\d+|\?)x)+)(.*)>", type_)
    if not found:
        return None
    return Array(
        [None if each == "?" else int(each) for each in found[1].split("x")[:-1]], found[2]
    )


def address_type(descriptor: str) -> str:
    """The type of the data's address in a descriptor of this type."""
    data = inner(descriptor)
    return data if data.startswith(("!fir.heap<", "!fir.ptr<")) else f"!fir.ref<{data}>"


def unknown_length(module: Module, address: str) -> list[str]:
    """That of a variable's strings, unless their type has it."""
    declaration = module.definer(address, "hlfir.declare")
    has_strings = re.search(ANY_STRING + ">*$", module.type_of(address))
    return declaration.group(LENGTHS) if declaration and has_strings else []


def describe(to: Builder, address: str, extents: list[str]) -> str:
    shape = [to.op("fir.shape", extents, f"!fir.shape<{len(extents)}>")] if extents else []
    type_ = f"!fir.box<{inner(to.module.type_of(address))}>"
    length = unknown_length(to.module, address)
    return to.grouped("fir.embox", [[address], shape, [], length, []], type_)


def descriptor_of(to: Builder, variable: str, array: Array) -> str:
    if to.module.type_of(variable).startswith("!fir.ref<!fir.box<"):
        variable = to.load(variable)
    if to.module.type_of(variable).startswith("!fir.box<"):
        return variable
    return describe(to, variable, [to.constant(each or 0) for each in array.extents])


def dimension(to: Builder, descriptor: str, number: int) -> tuple[str, str]:
    """The extent, and the stride in bytes."""
    values = to.op("fir.box_dims", [descriptor, to.constant(number)], "index, index, index")
    return f"{values}#1", f"{values}#2"


def lower_bound(to: Builder, descriptor: str, number: int) -> str:
    return to.op("fir.box_dims", [descriptor, to.constant(number)], "index, index, index") + "#0"
