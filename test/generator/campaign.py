#!/usr/bin/env python3
"""Builds many generated programs, and runs them on the CPU device or the simulator. For an NVIDIA
GPU it leaves them in a folder, with the script `run-tests`."""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from constructs import KERNELS_IN_PROGRAM
from generate import add_selection, program

HERE = Path(__file__).resolve().parent
SUPPORT = HERE.parent / "support"
BUILD_SECONDS = 20  # of processor time, for any step: OpenMPOpt is slow on some mixtures of kernels


def compiler(seed: int, options: argparse.Namespace) -> list[str]:
    """Every third program is unoptimised, and every fourth is C++."""
    number = seed // KERNELS_IN_PROGRAM
    wrapper, language = ("ompwarp-c++", "c++") if number % 4 == 3 else ("ompwarp-cc", "c")
    vendor = {"sm_": "NVIDIA", "gfx": "AMD", "cpu": "CPU"}[options.offload[:3]]
    if options.fortran:
        wrapper, language = "ompwarp-fc", "f95"
    return [
        str(options.build / "bin" / wrapper),
        *([f"--llvm={options.llvm}"] if options.llvm else []),
        f"--offload={options.offload}",
        *(["--check"] if options.check else []),
        "-O0" if number % 3 == 2 else "-O2",
        f"-DTEST_TARGET=TEST_{vendor}",
        f"-I{HERE / 'Inputs'}",
        f"-I{SUPPORT}",
        "-w",
        f"-J{options.output / 'modules' / str(seed)}"
        if options.fortran
        else "-fno-crash-diagnostics",
        "-Wl,--allow-shlib-undefined",
        f"-x{language}",
    ]


def build(seeds: range, options: argparse.Namespace) -> int:
    """Builds a program and writes down its runs. Returns how many of its kernels do not build."""
    name = f"{seeds[0]}-{seeds[-1]}"
    source = options.output / "sources" / f"{name}.{'f90' if options.fortran else 'c'}"
    source.write_text(program(seeds, options))
    command = [*compiler(seeds[0], options), str(source), "-o", str(options.output / "bin" / name)]
    result = subprocess.run(
        [
            "prlimit",
            f"--cpu={BUILD_SECONDS * options.kernels // KERNELS_IN_PROGRAM}",
            "--core=0",
            *command,
        ],
        check=False,
        capture_output=True,
        text=True,
    )
    if result.returncode == 0:
        for arguments in [[str(seed)] for seed in seeds] if options.each else [[]]:
            words = [f"bin/{name}", *arguments]
            run = options.output / "runs" / ".".join([name, *arguments])
            run.write_text("".join(f"{word}\0" for word in words))
        return 0

    source.with_suffix(".log").write_text(result.stderr)
    middle = len(seeds) // 2
    if middle:
        failures = build(seeds[:middle], options) + build(seeds[middle:], options)
        if failures or "Killed" in result.stderr:
            return failures
    print(f"DOES NOT BUILD: {name}; see {source.with_suffix('.log')}", flush=True)
    return len(seeds)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add_selection(parser)
    parser.add_argument("--offload", required=True, metavar="ARCH", help="one architecture")
    parser.add_argument("--llvm", type=int, help="which LLVM to use")
    parser.add_argument("--build", type=Path, default=HERE.parent.parent / "build")
    parser.add_argument("--output", type=Path, help="a new folder (default: in the build folder)")
    parser.add_argument("--kernels", type=int, default=KERNELS_IN_PROGRAM, help="in one program")
    parser.add_argument("--each", action="store_true", help="a process for each kernel")
    parser.add_argument("--check", action="store_true", help="also look for races, on the CPU")
    parser.add_argument("-j", dest="jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    options.build = options.build.resolve()
    if not options.output:
        options.output = options.build / f"generated-{options.offload}"
        shutil.rmtree(options.output, ignore_errors=True)
    return options


def main() -> int:
    options = parse_options()
    for folder in ("sources", "bin", "runs"):
        (options.output / folder).mkdir(parents=True)
    for script in ("run-program", "run-tests"):
        shutil.copy(SUPPORT / script, options.output)
    (options.output / "target").write_text(options.offload)

    first, end = options.first, options.first + options.count
    programs = [
        range(max(start, first), min(start + options.kernels, end))
        for start in range(first - first % options.kernels, end, options.kernels)
    ]
    with ThreadPoolExecutor(options.jobs) as pool:
        failures = sum(pool.map(lambda seeds: build(seeds, options), programs))
    print(f"{options.count - failures} of {options.count} kernels are built in {options.output}")
    if options.offload.startswith("sm_"):
        return int(failures > 0)

    path = os.pathsep.join([str(options.build / "bin"), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "JOBS": str(options.jobs)}
    status = subprocess.call([options.output.resolve() / "run-tests"], env=environment)
    return status or int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
