"""Finds a CUDA toolkit and ROCm's device libraries that suit an LLVM and the targets."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from glob import escape, glob

from . import DEPS, MACHINE, Problem, output_of
from .llvm import Llvm
from .targets import Target

CUDA_VARIABLE, ROCM_VARIABLE = "OMPWARP_CUDA_PATH", "OMPWARP_ROCM_DEVICE_LIB_PATH"
CUDA_CURE = f"scripts/setup --cuda installs one; --cuda-path=FOLDER or {CUDA_VARIABLE} names it"
ROCM_CURE = (
    f"scripts/setup --rocm installs them; --rocm-device-lib-path=FOLDER or {ROCM_VARIABLE} names "
    "their folder"
)


def cuda_version(folder: str) -> int:
    """As in cuda.h: 12040 for 12.4."""
    with open(f"{folder}/include/cuda.h", "rb") as header:
        lines = (line for line in header if line.startswith(b"#define CUDA_VERSION "))
        return int(next(lines, b"0").split()[-1])


def cuda_name(version: int) -> str:
    return f"CUDA {version // 1000}.{version % 1000 // 10}"


def cuda_fault(folder: str, llvm: Llvm, targets: list[Target]) -> str:
    version = cuda_version(folder)
    found = f"{cuda_name(version)} in {folder}"
    if version >= 13000 and llvm.is_broken("CUDA_13_IMAGES"):
        return (
            f"LLVM {llvm.version} cannot load what {found} builds, so the program would see no GPU. "
            "Use --llvm=22, or CUDA 12"
        )
    for target in targets:
        if version < target.first_cuda:
            return (
                f"{found} is too old for {target.name}. Use {cuda_name(target.first_cuda)} or later"
            )
        if 0 < target.dropped_in_cuda <= version:
            return f"{found} has no {target.name}. Use CUDA {target.dropped_in_cuda // 1000 - 1}"
    return ""


def bitcode_producer(path: str) -> int | None:
    """The LLVM that wrote a file, from the string that bitcode starts with; None if unknown."""
    first_bit, width = 134, 6
    alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"
    with open(path, "rb") as file:
        bits = int.from_bytes(file.read(32), "little") >> first_bit
    match = re.match(r"LLVM(\d+)", "".join(alphabet[bits >> width * i & 63] for i in range(8)))
    return int(match[1]) if match else None


def rocm_fault(folder: str, llvm: Llvm, targets: list[Target]) -> str:
    for library in (f"{folder}/ocml.bc", f"{folder}/ockl.bc"):
        producer = bitcode_producer(library) if os.path.exists(library) else None
        if producer and producer <= llvm.version:
            continue
        # A later LLVM's bitcode is readable as long as it uses nothing new.
        reading = ("--target=amdgcn-amd-amdhsa", "-nogpulib", "-S", "-emit-llvm", "-o", "-")
        if not output_of(llvm.clang, *reading, library):
            origin = f", which LLVM {producer} wrote" if producer else ""
            return (
                f"LLVM {llvm.version} cannot read {library}{origin}. Use an older ROCm's libraries"
            )
    for target in targets:
        if not os.path.exists(f"{folder}/oclc_isa_version_{target.base[3:]}.bc"):
            return f"the libraries in {folder} are too old for {target.base}. Use a later ROCm's"
    return ""


def first_sound(folders: list[str], fault: Callable[[str], str], absent: str, cure: str) -> str:
    faults = []
    for folder in folders:
        faults.append(fault(folder))
        if not faults[-1]:
            return folder
    raise Problem(f"{faults[0] if faults else absent} ({cure}).")


def find_cuda(llvm: Llvm, targets: list[Target]) -> str:
    folders = [os.environ.get(name, "") for name in ("CUDA_PATH", "CUDA_HOME")]
    folders += ["/usr/local/cuda", *sorted(glob("/usr/local/cuda-*")), "/usr/lib/cuda", "/opt/cuda"]
    folders += [os.path.dirname(folder.rstrip("/")) for folder in os.get_exec_path()]
    folders += [f"{DEPS}/cuda-12.9", *sorted(glob(f"{escape(DEPS)}/cuda-*"))]
    absent = f"no CUDA toolkit was found for {targets[0].name if targets else 'its headers'}"
    if named := os.environ.get(CUDA_VARIABLE):
        folders = [named]
        absent = f"{named} is no CUDA toolkit: it lacks bin/ptxas or include/cuda.h"
    parts = ("bin/ptxas", "include/cuda.h")
    folders = [f for f in folders if f and all(os.path.exists(f"{f}/{part}") for part in parts)]
    return first_sound(folders, lambda folder: cuda_fault(folder, llvm, targets), absent, CUDA_CURE)


def find_rocm(llvm: Llvm, targets: list[Target]) -> str:
    homes = [os.environ.get("ROCM_PATH") or "/opt/rocm", *sorted(glob("/opt/rocm-*"), reverse=True)]
    homes += [f"{llvm.folder}/lib/clang/{llvm.version}", f"/usr/lib/{MACHINE}-linux-gnu"]
    homes += glob(f"{escape(DEPS)}/rocm-*/lib")
    folders = [f"{home}/amdgcn/bitcode" for home in homes]
    if named := os.environ.get(ROCM_VARIABLE):
        folders = [named]
    folders = [folder for folder in folders if os.path.exists(f"{folder}/ocml.bc")]
    absent = "ROCm's device libraries (ocml.bc) were not found"
    return first_sound(folders, lambda folder: rocm_fault(folder, llvm, targets), absent, ROCM_CURE)


def find(llvm: Llvm, targets: list[Target]) -> dict[str, str]:
    """The toolkit's folder for each vendor of GPUs among the targets."""
    folders = {}
    for vendor, finder in (("nvidia", find_cuda), ("amd", find_rocm)):
        if own := [target for target in targets if target.vendor == vendor]:
            folders[vendor] = finder(llvm, own)
    return folders
