#!/usr/bin/env python3
"""Runs the lit suite in every configuration, and ends with "N passed, N failed, N skipped"."""

from __future__ import annotations

import argparse
import fnmatch
import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tools"))

from driver import DEPS, Problem, targets, toolkits
from driver.library import Library, built_versions

# What a default run has besides `tools` and this machine's GPU.
USUAL = {22: ("cpu-O2", "cpu-O0", "cpu-checked", "gfx90a-O2", "gfx1100-O2"), 19: ("gfx90a-O2",)}


@dataclass(frozen=True)
class Configuration:
    llvm: int
    target: str
    optimisation: str = "O2"
    # Its programs are built, and their runs written down instead of made.
    build_only: bool = False

    @property
    def name(self) -> str:
        return f"{self.llvm}-{self.target}-{self.optimisation}"


def configurations(library: Library, options: argparse.Namespace) -> list[Configuration]:
    llvm, built = library.llvm.version, library.listed("architectures")
    gpus = targets.local_gpus(library.llvm.folder)
    nvidia = options.pack or next((gpu for gpu in gpus if gpu.startswith("sm_")), None)
    build_only = bool(options.pack) or not nvidia
    on_gpu = [Configuration(llvm, nvidia or "sm_90", level, build_only) for level in ("O2", "O0")]
    if options.pack:
        return on_gpu

    every = [Configuration(llvm, "tools"), *on_gpu]
    every += [Configuration(llvm, target) for target in built if not target.startswith("sm_")]
    every += [Configuration(llvm, target, "O0") for target in ("cpu", "gfx90a")]
    every += [Configuration(llvm, "cpu", "checked")]
    if options.all or options.only:
        return every
    usual = {"tools-O2", *USUAL.get(llvm, ())}
    return [
        each
        for each in every
        if f"{each.target}-{each.optimisation}" in usual or (nvidia and each in on_gpu)
    ]


def write_site(configuration: Configuration, build: Path, tools: Path) -> Path:
    """Makes the folder that lit runs the configuration from."""
    output = build / "test" / configuration.name
    queue = output / "queue"
    shutil.rmtree(queue, ignore_errors=True)
    output.mkdir(parents=True, exist_ok=True)
    found = Library(str(build), str(configuration.llvm)).llvm
    folders = toolkits.find(found, [targets.Target("sm_90"), targets.Target("gfx90a")])
    setup = {
        "name": configuration.name,
        "llvm": configuration.llvm,
        "target": configuration.target,
        "optimisation": configuration.optimisation,
        "build": str(build),
        "output": str(output),
        "queue": str(queue) if configuration.build_only else "",
        "llvm_dir": found.folder,
        "openmp_lib": found.openmp_lib,
        "openmp_include": found.openmp_include,
        "rocm_dir": folders["amd"],
        "cuda_dir": folders["nvidia"],
        "deps_dir": DEPS,
        "tools_dir": str(tools),
    }
    (output / "lit.site.cfg.py").write_text(
        f"config.ompwarp = {setup!r}\n"
        f"lit_config.load_config(config, {str(ROOT / 'test' / 'lit.cfg.py')!r})\n"
    )
    return output


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filter", nargs="?", help="run only tests whose path matches this regex")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument(
        "--only", action="append", metavar="GLOB", help="configurations, as in '22-cpu-*'"
    )
    parser.add_argument("--all", action="store_true", help="every configuration, not only CI's")
    parser.add_argument("--pack", metavar="ARCH", help="only build, for this NVIDIA GPU")
    parser.add_argument("--times", action="store_true", help="list the slowest tests")
    parser.add_argument("-j", dest="jobs", type=int, help="tests at a time (default: the cores)")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    build = options.build.resolve()
    libraries = [Library(str(build), version) for version in built_versions(str(build))]
    chosen = {
        configuration.name: configuration
        for library in libraries
        for configuration in configurations(library, options)
        if any(fnmatch.fnmatch(configuration.name, glob) for glob in options.only or ["*"])
    }
    if not chosen:
        sys.exit(f"no configuration to run: build {build} first, or widen --only")

    llvm_dir = Path(libraries[0].llvm.folder)  # its lit and FileCheck serve all
    results = build / "test" / "results.json"
    results.unlink(missing_ok=True)
    lit = [llvm_dir / "bin" / "lit", llvm_dir / "build" / "utils" / "lit" / "lit.py"]
    command = [str(next((path for path in lit if path.exists()), "lit"))]
    command += ["-sv", "--no-progress-bar", f"--output={results}"]
    command += [f"--filter={options.filter}"] if options.filter else []
    command += [f"-j{options.jobs}"] if options.jobs else []
    command += ["--time-tests"] if options.times else []
    command += [str(write_site(each, build, llvm_dir)) for each in chosen.values()]
    status = subprocess.call(command)
    if not results.exists():
        return status or 1

    passed = failed = skipped = 0
    for test in json.loads(results.read_text())["tests"]:
        if test["code"] in ("UNSUPPORTED", "EXCLUDED"):
            continue  # the test is not meant for this configuration
        if test["code"] != "PASS":
            failed += 1
        elif chosen[test["name"].split(" :: ")[0]].build_only:
            skipped += 1
        else:
            passed += 1
    if skipped:
        print("Skipped: tests that were built for an NVIDIA GPU and not run.")
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    return 1 if failed else status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Problem, OSError) as problem:
        sys.exit(f"test/run.py: {problem}")
