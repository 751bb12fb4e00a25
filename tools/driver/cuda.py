"""What the compilation of a .cu or .hip file needs, and that of the other files of its program."""

from __future__ import annotations

import os
import re

from . import Problem, toolkits
from .arguments import Argument, CommandLine
from .flags import for_device
from .job import Job
from .nvcc import dialect_of
from .targets import TRIPLES

# As OMPW_EMULATED_ARCH in <ompwarp/cudart/attributes.h>.
EMULATED_ARCH = 800
DEFINED = {
    "cuda": [
        "__CUDACC__",
        "__NVCC__",
        "__CUDACC_VER_MAJOR__=12",
        "__CUDACC_VER_MINOR__=8",
        "__CUDACC_VER_BUILD__=0",
    ],
    "hip": ["__HIPCC__", "__HIP_PLATFORM_AMD__"],
}
ON_DEVICES = {"cuda": f"__CUDA_ARCH__={EMULATED_ARCH}", "hip": "__HIP_DEVICE_COMPILE__"}
# nvcc takes what the first few refuse. The host does not read device code, so it cannot judge the rest.
QUIET = (
    *("c++11-narrowing", "dynamic-exception-spec", "reserved-user-defined-literal"),
    *(
        "missing-template-arg-list-after-template-kw",
        "enum-constexpr-conversion",
        "invalid-constexpr",
    ),
    *(
        "unknown-warning-option",
        "vla-cxx-extension",
        "pass-failed",
        "openmp-target",
        "openmp-mapping",
    ),
    *("unused-function", "unused-const-variable", "unneeded-internal-declaration"),
    "unused-private-field",
)
# compiler/passes/unrolled_loops.cpp chooses the loops to unroll.
AS_NVCC = (
    "-Xclang=-default-function-attr",
    "-Xclang=ompwarp-cuda",
    "-mllvm=-unroll-partial-threshold=0",
)
HEADERS = "include/ompwarp/cudart"
SOURCE = r".*\.(c|cc|cpp|cxx|C|c\+\+)"


def is_cuda(argument: Argument) -> bool:
    return not argument.option and bool(dialect_of(str(argument.value), argument.language))


def is_source(argument: Argument) -> bool:
    return is_cuda(argument) or bool(argument.language or re.fullmatch(SOURCE, str(argument.value)))


def toolkit_of(job: Job) -> str:
    """Also for other devices, as some of its headers suit them."""
    try:
        return job.toolkits.get("nvidia") or toolkits.find_cuda(job.llvm, [])
    except Problem:
        return ""


def add_headers(job: Job) -> None:
    """Ours take the place of the toolkit's, wherever the command names its folder."""
    line = job.line
    for argument in line.arguments:
        folder = str(argument.value)
        if argument.option in ("-I", "-isystem") and os.path.exists(f"{folder}/crt/host_config.h"):
            argument.option = "-idirafter"
    line.arguments += [Argument("-I", f"{job.library.prefix}/{HEADERS}")]
    if toolkit := toolkit_of(job):
        line.arguments += [Argument("-idirafter", f"{toolkit}/include")]


def prepare_cuda(job: Job, source: Argument) -> None:
    """Makes the command line one for C++."""
    line, dialect = job.line, dialect_of(str(source.value), source.language)
    if "cuda_keywords" not in job.library.plugins or os.environ.get("OMPWARP_NO_PLUGIN"):
        raise Problem(
            f"{source.value} needs ompwarp's compiler plugins. ompwarp-info says what is missing."
        )
    flags = ["-DOMPW_CUDA_SOURCE", *(f"-D{name}" for name in DEFINED[dialect])]
    flags += ["-DOMPW_WITH_OPENMP"] * (line.last("-fopenmp", "none") in ("", "=libomp"))
    for vendor in job.vendors - ({"nvidia"} if dialect == "cuda" else set()):
        flags += for_device(TRIPLES[vendor], f"-D{ON_DEVICES[dialect]}")
    if "nvidia" in job.vendors:
        flags += for_device(TRIPLES["nvidia"], *AS_NVCC)
    flags += ["-include", f"{job.library.prefix}/{HEADERS}/prelude.h"]
    last = [f"-Wno-{warning}" for warning in QUIET]
    if re.fullmatch(r"(c|gnu)\+\+(98|03|0x|11|1y|14)", line.last("-std=", "")):
        last += ["-std=gnu++17"]
    # As nvcc does, this optimises device code at any level of the host's.
    line.optimises_devices = not line.has_device_debugging
    for vendor in job.vendors if line.optimises_devices else ():
        last += for_device(TRIPLES[vendor], "-O3")
    at = line.arguments.index(source)
    line.arguments[at : at + 1] = [Argument("-x", "c++"), Argument("", source.value, "c++")]
    line.arguments = [*map(Argument, flags), *line.arguments, *map(Argument, last)]


def prepare(job: Job) -> None:
    """For a command that compiles one file, or that links."""
    line = job.line
    sources = [each for each in line.inputs() if is_source(each)]
    cuda = [each for each in sources if is_cuda(each)]
    if line.is_nvcc and line.links() and not library_flags(job):  # ours is the only runtime
        runtimes = (["-l", "cudart"], ["-l", "cudart_static"])
        line.arguments = [each for each in line.arguments if each.words() not in runtimes]
    if cuda or (line.is_nvcc and sources):
        line.arguments = [each for each in line.arguments if each.option != "-x" or not cuda]
        add_headers(job)
    elif sources:  # as a last resort
        line.arguments += [Argument("-idirafter", f"{job.library.prefix}/{HEADERS}")]
    if cuda:
        prepare_cuda(job, cuda[0])
    elif (
        line.is_nvcc
        and sources
        and str(sources[0].value).endswith(".c")
        and not sources[0].language
    ):
        line.arguments = [each for each in line.arguments if not each.option.startswith("-std=c++")]
        line.arguments.insert(line.arguments.index(sources[0]), Argument("-x", "c"))


def library_flags(job: Job) -> list[str]:
    """nvcc finds the toolkit's libraries by itself. Objects that were built with its headers need its
    runtime."""
    toolkit = toolkit_of(job)
    folders = [f"{toolkit}/{name}" for name in ("lib64", "lib") if toolkit]
    folder = next((each for each in folders if os.path.exists(f"{each}/libcudart.so")), "")
    if not folder:
        return []
    runtime = ["-Wl,--push-state,--as-needed", "-lcudart", "-Wl,--pop-state"]
    return [f"-L{folder}", f"-L{folder}/stubs", "-rpath", folder, *runtime]


def needs_steps(line: CommandLine) -> bool:
    """Whether each source needs a command of its own, before the link."""
    sources = [each for each in line.inputs() if is_source(each)]
    is_cuda_build = line.is_nvcc or any(map(is_cuda, sources))
    return is_cuda_build and len(sources) > (0 if line.links() else 1)
