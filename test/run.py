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

# The slowest builds that add least, as patterns of lit's test names. Only --all, --only or a filter
# runs them, which keeps CI under 20 minutes on two cores.
LEFT_OUT = (
    # gfx942 has gfx90a's lanes and device runtime; offload/ covers its own instructions.
    r"^22-gfx942-O2 :: (openmp|examples|fortran)/",
    r"^22-gfx1100-O2 :: fortran/procedures",
    r"^22-cpu-O0 :: offload/scalar\.c",
    r"^19-gfx90a-O2 :: (examples/|offload/(exported|scalar)\.c)",
    r"^19-tools-O2 :: simulator/",
)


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


def ask_toolchain(script: str) -> list[str]:
    """The lines that a piece of shell prints after loading tools/toolchain.sh."""
    command = ["bash", "-c", f'source "$0" && {script}', str(ROOT / "tools" / "toolchain.sh")]
    command[2] += ' || { echo "$problem" >&2; false; }'
    result = subprocess.run(command, check=False, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"test/run.py: {result.stderr.strip()}")
    return result.stdout.splitlines()


def configurations(llvm: int, options: argparse.Namespace) -> list[Configuration]:
    gpus = ask_toolchain(f'find_llvm {llvm} && find_gpus && printf "%s\\n" "${{gpus[@]}}"')
    nvidia = options.pack or next((gpu for gpu in gpus if gpu.startswith("sm_")), None)
    build_only = bool(options.pack) or not nvidia
    on_gpu = [Configuration(llvm, nvidia or "sm_90", level, build_only) for level in ("O2", "O0")]
    if options.pack:
        return on_gpu

    # Without --all, the default LLVM runs on every target and the older one on a sample of them.
    usual = [Configuration(llvm, target) for target in ("tools", "gfx90a")]
    newest = [Configuration(llvm, target) for target in ("cpu", "gfx942", "gfx1100")]
    newest += [Configuration(llvm, "cpu", "O0")]
    rest = [Configuration(llvm, "gfx1030"), *on_gpu]
    if llvm >= 22:
        usual += newest
        rest += [Configuration(llvm, "gfx1201"), Configuration(llvm, "gfx90a", "O0")]
    else:
        rest += newest
    return usual + [
        each for each in rest if options.all or options.only or (nvidia and each in on_gpu)
    ]


def write_site(configuration: Configuration, build: Path) -> Path:
    """Makes the folder that lit runs the configuration from."""
    output = build / "test" / configuration.name
    queue = output / "queue"
    shutil.rmtree(queue, ignore_errors=True)
    output.mkdir(parents=True, exist_ok=True)
    found = f"find_llvm {configuration.llvm} && find_openmp {configuration.llvm} && find_rocm"
    found += f" && find_cuda {configuration.llvm} sm_90"
    names = ["llvm_dir", "openmp_lib", "openmp_include", "rocm_dir", "cuda_dir", "deps_dir"]
    paths = ask_toolchain(f'{found} && printf "%s\\n" ' + " ".join(f'"${name}"' for name in names))
    setup = {
        "name": configuration.name,
        "llvm": configuration.llvm,
        "target": configuration.target,
        "optimisation": configuration.optimisation,
        "build": str(build),
        "output": str(output),
        "queue": str(queue) if configuration.build_only else "",
        **dict(zip(names, paths, strict=True)),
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
    parser.add_argument("--all", action="store_true", help="every test, not only CI's")
    parser.add_argument("--pack", metavar="ARCH", help="only build, for this NVIDIA GPU")
    parser.add_argument("--times", action="store_true", help="list the slowest tests")
    parser.add_argument("-j", dest="jobs", type=int, help="tests at a time (default: the cores)")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    build = options.build.resolve()
    versions = sorted(int(path.name[5:]) for path in (build / "lib" / "ompwarp").glob("llvm-*"))
    chosen = {
        configuration.name: configuration
        for llvm in versions
        for configuration in configurations(llvm, options)
        if any(fnmatch.fnmatch(configuration.name, glob) for glob in options.only or ["*"])
    }
    if not chosen:
        sys.exit(f"no configuration to run: build {build} first, or widen --only")

    llvm_dir = Path(ask_toolchain(f'find_llvm {versions[-1]} && echo "$llvm_dir"')[0])
    results = build / "test" / "results.json"
    results.unlink(missing_ok=True)
    lit = [llvm_dir / "bin" / "lit", llvm_dir / "build" / "utils" / "lit" / "lit.py"]
    command = [str(next((path for path in lit if path.exists()), "lit"))]
    command += ["-sv", "--no-progress-bar", f"--output={results}"]
    command += [f"--filter={options.filter}"] if options.filter else []
    if not (options.all or options.only or options.filter or options.pack):
        command += [f"--filter-out={'|'.join(LEFT_OUT)}"]
    command += [f"-j{options.jobs}"] if options.jobs else []
    command += ["--time-tests"] if options.times else []
    status = subprocess.call(command + [str(write_site(each, build)) for each in chosen.values()])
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
    sys.exit(main())
