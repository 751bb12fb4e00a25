"""Carries `declare target` on variables through module files, which flang writes without it.

It is a comment at the end of the file: `!ompwarp SYMBOL ATTRIBUTE`, or `constant` for the latter.
"""

from __future__ import annotations

import os
import re

from .clauses import BY_ADDRESS, flags_of, maps_of, set_flags
from .ir import Module

NOTE = re.compile(rb"^!ompwarp (\S+) (.*)$", re.MULTILINE)
DECLARED, CONSTANT = "omp.declare_target", "constant"
SUM_DIGITS = 16

Notes = set[tuple[str, str]]


def checksum(text: bytes) -> bytes:
    """The 64-bit FNV-1a hash, which ends the first line of a module file."""
    value = 0xCBF29CE484222325
    for byte in text:
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return b"%016x" % value


def own_notes(module: Module, constants: list[tuple[str, str]]) -> Notes:
    variables = [op for op in module.top.body.ops if op.name == "fir.global"]
    notes = {
        (op.get("sym_name").strip('"'), op.get(DECLARED)) for op in variables if op.get(DECLARED)
    }
    return notes | {(f"_QM{owner}E{name}", CONSTANT) for owner, name in constants}


def publish(written: str, folder: str, notes: Notes) -> None:
    """Moves module files to their folder, with the notes. One that has not changed keeps its time."""
    files = {}
    for name in os.listdir(written):
        with open(f"{written}/{name}", "rb") as file:
            files[name] = file.read().split(b"\n", 1)

    def finish(name: str) -> bytes:
        """Returns the new sum. A file holds those of the modules that it needs."""
        header, body = files[name]
        owner = re.split(r"[-.]", name)[0]
        new = body
        for other, (first, _) in files.items():
            if b"!need$ " + first[-SUM_DIGITS:] in body:
                new = new.replace(first[-SUM_DIGITS:], finish(other))
        for symbol, value in sorted(notes):
            if re.match(rf"_QM{owner}[ES]|(?!_Q)", symbol):
                new += f"!ompwarp {symbol} {value}\n".encode()
        digits = header[-SUM_DIGITS:] if new == body else checksum(new)
        text, path = header[:-SUM_DIGITS] + digits + b"\n" + new, f"{folder}/{name}"
        if read(path) != text:
            os.makedirs(folder, exist_ok=True)
            with open(f"{path}.{os.getpid()}", "wb") as file:
                file.write(text)
            os.replace(file.name, path)
        return digits

    for name in files:
        finish(name)


def read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b""


def used_notes(text: str, folders: list[str]) -> Notes:
    """Those of the modules whose variables some HLFIR names."""
    notes: Notes = set()
    for parts in set(re.findall(r'uniq_name = "_QM([a-z0-9_$]+)(?:S([a-z0-9_$]+))?E', text)):
        files = (read(f"{folder}/{'-'.join(filter(None, parts))}.mod") for folder in folders)
        found = NOTE.findall(next(filter(None, files), b""))
        notes |= {(symbol.decode(), value.decode()) for symbol, value in found}
    return notes


def declare_variables(module: Module, notes: Notes) -> None:
    declared = {symbol: value for symbol, value in notes if value != CONSTANT}
    for symbol in declared.keys() & module.symbols.keys():
        if not module.symbols[symbol].get(DECLARED):
            module.symbols[symbol].add_attribute(DECLARED, declared[symbol])
    for target in module.top.walk("omp.target"):
        for map_ in maps_of(module, target).values():
            storage = module.declared(map_.operands[0])
            while op := module.definer(storage, "fir.convert", "fir.coordinate_of"):
                storage = op.operands[0]  # in a common block
            address = module.definer(storage, "fir.address_of")
            if address and address.get("symbol")[1:] in declared and "implicit" in flags_of(map_):
                map_.set("map_capture_type", BY_ADDRESS)
                if set(flags_of(map_)) == {"implicit", "to"}:  # it is not firstprivate
                    set_flags(map_, "to|from|implicit")


def stray_variables(module: Module) -> list[str]:
    """Warnings for the variables of modules that a device's procedures use and no map can reach."""
    warnings = []
    for function in module.top.body.ops:
        if (
            function.name != "func.func"
            or not function.get(DECLARED)
            or function.walk("omp.target")
        ):
            continue
        ops = function.walk()
        used = {value.partition("#")[0] for op in ops for value in op.operands}
        for declaration in (op for op in ops if op.name == "hlfir.declare" and op.result in used):
            address = module.definer(declaration.operands[0], "fir.address_of")
            symbol = address.get("symbol")[1:] if address else ""
            found = re.fullmatch(r"_QM([a-z]\w*?)E([a-z][a-z0-9_]*)", symbol)
            if found and found[1].islower() and not module.symbols[symbol].get(DECLARED):
                warnings.append(
                    "{}:{}: ".format(*function.place())
                    + f"this procedure uses '{found[2]}', which on a device never gets the host's "
                    f"value. Add `!$omp declare target({found[2]})` to the module {found[1]}."
                )
    return warnings
