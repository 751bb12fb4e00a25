"""`use_device_addr` and `use_device_ptr`, which flang gets right only for an array without a
descriptor. Any other variable keeps the host's address, or gets its own first element for one."""

from __future__ import annotations

from .clauses import DESCRIPTORS
from .ir import Builder, Module, Op, inner
from .maps import data_of

DEVICE, CONDITION, ADDRESSES, POINTERS = 0, 1, 3, 4
BOUNDS = 3
LOWER, STRIDE = 0, 3


def first_mapped_byte(module: Module, to: Builder, data: Op) -> str:
    """A section may be on the device without the start of its array."""
    offset = to.constant(0)
    for value in data.group(BOUNDS):
        bounds = module.definer(value, "omp.map.bounds")
        if bounds and bounds.group(LOWER) and bounds.get("stride_in_bytes") == "true":
            lower, stride = (to.convert(bounds.group(n)[0], "index") for n in (LOWER, STRIDE))
            offset = to.arith("addi", offset, to.arith("muli", lower, stride))
    return to.convert(offset, "i64")


def translate(module: Module, region: Op, map_: Op, argument: str) -> None:
    """Gives the region a copy of a descriptor or of a C pointer. Both start with the address."""
    to = Builder(module, region.body.ops[0])
    copy = to.local(inner(module.type_of(map_.operands[0])))
    to.op("fir.store", [to.load(map_.operands[0]), copy])
    at = to.branch(region.group(CONDITION)[0])[0] if region.group(CONDITION) else to
    device = at.convert(region.group(DEVICE)[0], "i32")
    offset = first_mapped_byte(module, at, data_of(module, map_))
    at.call("host_use_device", [at.convert(copy, "!fir.ref<none>"), offset, device])
    by_address = module.type_of(argument) == module.type_of(copy)
    region.replace_uses(argument, copy if by_address else to.load(copy))


def use_device_addresses(module: Module) -> None:
    """Each region has named its device by now."""
    for region in module.top.walk("omp.target_data"):
        pointers = region.group(POINTERS)
        for value, argument in zip([*region.group(ADDRESSES), *pointers], region.body.arguments):
            map_ = module.definer(value, "omp.map.info")
            has_descriptor = map_ and map_.get("var_type").startswith(DESCRIPTORS)
            if map_ and (has_descriptor or value in pointers and "_c_ptr" in map_.get("var_type")):
                translate(module, region, map_, argument)
