"""Turns the benchmarks' times into ratios, each with the most that it may be."""

from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from statistics import geometric_mean

# Microseconds, by benchmark and then by variant.
Times = dict[str, dict[str, float]]

LLVMS = ("llvm19", "llvm22")
SAME_KERNEL, EMPTY_KERNEL, GRID_SYNC, DEVICE_WIDE, FORTRAN = 1.03, 1.25, 1.10, 1.10, 1.05
STANDARD_OPENMP = dict.fromkeys(("sum", "layer_norm", "compact"), 1 / 2.5)
COLLECTIVES_MEAN, COLLECTIVES_WORST = 0.85, 1.05
OWN_RUNTIME, OWN_RUNTIME_REDUCTIONS = 1.03, 1 / 1.5
REDUCTION_KERNELS = (
    "openmp/row_reduction",
    "openmp/long_row_sums",
    "openmp/fixed_grid_rows",
    "openmp/short_reduction",
)
# Each way to run a chain of short kernels, with CUDA's way and the target.
CHAINS = {
    "waiting": ("stream", None),
    "launch_on": ("stream", 1.05),
    "large_arguments": ("large_arguments", 1.05),
    "plain": ("stream", 1.05),
    "launch_graph": ("graph", 1.05),
    "plain_graph": ("graph", 1.05),
    "nowait": ("stream", 1.25),
    "launch_async": ("stream", 1.25),
    "pipeline": ("pipeline", 1.03),
}
SMALL_MATMUL = 1.2
CUBLAS_MEAN, CUBLAS_WORST = 1.0, 1 / 0.95
LONE_SCAN = 1.03
FLAT_MEMORY = 1.01
EXTRA_REGISTERS = 8
# The kernels that the limit on registers, calls and local memory is for.
LEAN_KERNELS = ("empty", "sum", "softmax", "histogram", "compact")


@dataclass
class Ratio:
    """The time of `variant` over that of a rival. Without a target it is for information."""

    group: str
    name: str
    variant: str
    ratio: float
    target: float | None
    microseconds: float | None = None
    rival_microseconds: float | None = None

    @property
    def missed(self) -> bool:
        return self.target is not None and self.ratio > self.target


def rivals_of(name: str) -> Iterator[tuple[str, tuple[str, ...], str, float | None]]:
    """Each comparison that a benchmark may have: its group, variants, rival and target."""
    if name.startswith("openmp/"):
        target = OWN_RUNTIME_REDUCTIONS if name in REDUCTION_KERNELS else OWN_RUNTIME
        yield "Plain OpenMP on our runtime, against LLVM 19's", ("llvm22",), "llvm19", target
        return
    if name.startswith("ported/"):
        target = EMPTY_KERNEL if name == "ported/tiny" else FORTRAN
        yield "Fortran against CUDA C", ("exact", "teams", "plain"), "nvcc", target
        yield "Fortran's matmul against its loops", ("plain",), "loops", SMALL_MATMUL
    if name.startswith("matrix/"):
        yield "Matrix kernels against the same source under nvcc", LLVMS, "nvcc", SAME_KERNEL
        yield "Matrix products against cuBLAS", LLVMS, "cublas", CUBLAS_WORST
        yield "Fortran against C", ("fortran",), "llvm22", FORTRAN
    if "/" in name:
        return
    target = EMPTY_KERNEL if name == "empty" else GRID_SYNC if "grid_sync" in name else SAME_KERNEL
    yield "Against the same kernel under nvcc", LLVMS, "nvcc", target
    yield "Against CUB's device-wide routine", LLVMS, "cub", DEVICE_WIDE
    yield "Against standard OpenMP on LLVM 19", LLVMS, "standard-llvm19", STANDARD_OPENMP.get(name)
    for llvm in LLVMS:
        yield "Against standard OpenMP, same compiler", (llvm,), f"standard-{llvm}", None
        yield "Against OpenMP with a tuned grid and loads", (llvm,), f"tuned-{llvm}", None
    yield "Fortran against C", ("fortran",), "llvm22", FORTRAN


def kernel_ratios(times: Times) -> list[Ratio]:
    return [
        Ratio(group, name, variant, row[variant] / row[rival], target, row[variant], row[rival])
        for name, row in times.items()
        for group, variants, rival, target in rivals_of(name)
        for variant in variants
        if variant in row and rival in row
    ]


def collective_entries(times: Times, load: str, llvm: str) -> dict[str, float]:
    """Each entry of the table, over the fastest of its rivals."""
    entries = {}
    for name, row in times.items():
        rivals = [time for variant, time in row.items() if variant.startswith(("cub", "groups"))]
        if name.startswith(f"{load}/") and rivals and llvm in row:
            entries[name.removeprefix(f"{load}/")] = row[llvm] / min(rivals)
    return entries


def collective_ratios(times: Times) -> Iterator[Ratio]:
    """The targets hold on a full GPU, but for those of scans with one block on a multiprocessor."""
    group = "Collectives against the faster of CUB and cooperative groups"
    loads = (("throughput", COLLECTIVES_MEAN, COLLECTIVES_WORST), ("latency", None, None))
    for load, mean, worst in loads:
        for llvm in LLVMS:
            if ratios := collective_entries(times, load, llvm).values():
                yield Ratio(group, f"{load}, geometric mean", llvm, geometric_mean(ratios), mean)
                yield Ratio(group, f"{load}, worst entry", llvm, max(ratios), worst)
    for llvm in LLVMS:
        entries = collective_entries(times, "latency", llvm)
        for scope in ("block", "warp"):
            pattern = f"{scope}_*scan*"
            if scans := [ratio for name, ratio in entries.items() if fnmatch(name, pattern)]:
                yield Ratio(
                    group, f"latency, {scope} scans", llvm, geometric_mean(scans), LONE_SCAN
                )


def chain_ratios(times: Times) -> Iterator[Ratio]:
    group = "Chains of short kernels, against CUDA's streams and graphs"
    for way, (rival, target) in CHAINS.items():
        if cuda := times.get(f"chain/{rival}", {}).get("nvcc"):
            for variant, time in times.get(f"chain/{way}", {}).items():
                if variant != "nvcc":
                    yield Ratio(group, way, variant, time / cuda, target, time, cuda)
    group = "Resident memory after a million launches, against that after a tenth of them"
    for name, row in times.items():
        if name.startswith("memory/"):
            for variant, ratio in row.items():
                yield Ratio(group, name.removeprefix("memory/"), variant, ratio, FLAT_MEMORY)


def all_ratios(times: Times) -> list[Ratio]:
    ratios = [*kernel_ratios(times), *collective_ratios(times), *chain_ratios(times)]
    if squares := [ratio for ratio in ratios if ratio.name.startswith("matrix/bfloat16_")]:
        group, variant = squares[0].group, squares[0].variant
        mean = geometric_mean(ratio.ratio for ratio in squares)
        ratios.append(Ratio(group, "bfloat16, geometric mean", variant, mean, CUBLAS_MEAN))
    groups = list(dict.fromkeys(ratio.group for ratio in ratios))
    return sorted(ratios, key=lambda ratio: groups.index(ratio.group))
