"""The lit configuration. test/run.py loads it once for each LLVM, target and optimisation level."""

import os
import shlex

import lit.formats

setup = config.ompwarp
source = os.path.dirname(__file__)
target = setup["target"]
vendor = (
    "nvidia" if target.startswith("sm_") else "amd" if target.startswith("gfx") else target
)

# The folders that each kind of configuration runs; "tools" needs no device of its own.
on_devices = {"offload", "openmp", "fortran", "examples"}
folders = {
    "tools": {"codegen", "driver", "simulator", "package"},
    "cpu": on_devices | {"cpu"},
}.get(target, on_devices)

config.name = setup["name"]
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".f90", ".F90", ".test"]
config.excludes = (set(os.listdir(source)) - folders) | {"Inputs"}
config.test_source_root = source
config.test_exec_root = setup["output"]

config.available_features |= {vendor, target, f"llvm{setup['llvm']}", setup["optimisation"]}
if vendor in ("nvidia", "amd"):
    config.available_features.add("gpu")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(setup["build"], "bin"), *setup["tool_dirs"], os.environ["PATH"]]
)
config.environment["OMPWARP_TEST_TARGET"] = target
for name, value in os.environ.items():
    if name.startswith(("OMPWARP_", "CUDA_", "ROCM_")) or name in ("HOME", "XDG_CACHE_HOME"):
        config.environment[name] = value
if setup["queue"]:
    config.environment["OMPWARP_TEST_QUEUE"] = setup["queue"]

common = f"--llvm={setup['llvm']} -{setup['optimisation']}"
c_flags = f"-Wall -Wextra -Werror -I{shlex.quote(os.path.join(source, 'support'))}"
if target != "tools":
    common += f" --offload={target}"
    c_flags += f" -DTEST_TARGET=TEST_{vendor.upper()}"

config.substitutions += [
    ("%cc", f"ompwarp-cc {common} -std=c11 {c_flags}"),
    ("%cxx", f"ompwarp-c++ {common} -std=c++17 {c_flags}"),
    ("%fc", f"ompwarp-fc {common}"),
    ("%run", shlex.quote(os.path.join(source, "support", "run-program"))),
    ("%llvm", str(setup["llvm"])),
    ("%offload", target),
    ("%build", shlex.quote(setup["build"])),
    ("%root", shlex.quote(os.path.dirname(source))),
]
