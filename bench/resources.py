"""Reads each kernel's registers, calls and local memory out of the built programs."""

import json
import os
import re
import shutil
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

# A 64-bit ELF header whose machine is EM_CUDA.
CUBIN = re.compile(rb"\x7fELF\x02.{13}\xbe\x00", re.DOTALL)
# nvcc names a kernel NAME_kernel; clang names it after the host function, launch_NAME.
MANGLED_PART = re.compile(r"(\d+)(?=[a-z])")
KERNEL_NAME = re.compile(r"launch_(\w+)|(\w+)_kernel")


def find_cuobjdump() -> str | None:
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "ompwarp"
    folders = [os.environ["PATH"], *map(str, sorted(cache.glob("cuda-*/bin"), reverse=True))]
    return shutil.which("cuobjdump", path=os.pathsep.join(folders))


def cubins(program: Path) -> Iterator[bytes]:
    """Neither compiler compresses these, and each ends with its tables of headers."""
    data = program.read_bytes()
    for match in CUBIN.finditer(data):
        start = match.start()
        segments, sections = struct.unpack_from("<QQ", data, start + 32)
        sizes = struct.unpack_from("<4H", data, start + 54)
        length = max(segments + sizes[0] * sizes[1], sections + sizes[2] * sizes[3])
        yield data[start : start + length]


def benchmark_name(symbol: str) -> str | None:
    for part in MANGLED_PART.finditer(symbol):
        if match := KERNEL_NAME.fullmatch(symbol[part.end() : part.end() + int(part[1])]):
            return match[1] or match[2]
    return None


def kernels(cuobjdump: str, cubin: bytes) -> Iterator[tuple[str, dict[str, int]]]:
    with tempfile.NamedTemporaryFile(suffix=".cubin") as file:
        file.write(cubin)
        file.flush()
        path = os.pathsep.join([str(Path(cuobjdump).parent), os.environ["PATH"]])
        command = [cuobjdump, "-res-usage", "-sass", file.name]
        setting = {**os.environ, "PATH": path}
        text = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL, env=setting)
    code = dict(part.split("\n", 1) for part in text.split("Function : ")[1:])
    for symbol, registers in re.findall(r"Function (\S+):\s+REG:(\d+)", text):
        if name := benchmark_name(symbol):
            calls = len(re.findall(r"\bCALL\.", code[symbol]))
            local = len(re.findall(r"\b(?:LDL|STL)\b", code[symbol]))
            yield name, {"registers": int(registers), "calls": calls, "local": local}


def write(programs: list[Path], report: Path) -> None:
    """Where a benchmark has several kernels, the one with the most registers counts."""
    report.unlink(missing_ok=True)
    cuobjdump = find_cuobjdump()
    if not cuobjdump:
        print("bench/build: without cuobjdump there is no report of registers.")
        return
    table: dict[str, dict[str, dict[str, int]]] = {}
    for program in programs:
        variant = program.name.rpartition("-")[2]
        found = [kernel for cubin in cubins(program) for kernel in kernels(cuobjdump, cubin)]
        for name, use in sorted(found, key=lambda kernel: kernel[1]["registers"]):
            table.setdefault(name, {})[variant] = use
    report.write_text(json.dumps(table, sort_keys=True))
