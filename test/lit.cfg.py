"""The lit configuration. test/run.py loads it once for each LLVM, target and optimisation level."""

import glob
import os
import shlex

import lit.formats

setup = config.ompwarp
source = os.path.dirname(__file__)
target = setup["target"]
vendor = "nvidia" if target.startswith("sm_") else "amd" if target.startswith("gfx") else target

# The folders that each kind of configuration runs; "tools" needs no device of its own.
on_devices = {"offload", "openmp", "cuda", "fortran", "examples", "generator"}
tools = {"toolchain", "canary"}
if setup["llvm"] in (19, 22):
    tools |= {"headers", "codegen", "passes", "driver", "package"}
if setup["llvm"] == 22:
    tools |= {"simulator"}
folders = {
    "tools": tools,
    "cpu": on_devices | {"cpu"},
}.get(target, on_devices)
# `checked` is -O2 with --check, under which every correct program must be silent.
level = setup["optimisation"]
if level == "checked":
    folders, level = on_devices, "O2 --check"
    config.available_features.add("O2")

config.name = setup["name"]
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".cu", ".hip", ".f90", ".F90", ".ll", ".test"]
config.excludes = (set(os.listdir(source)) - folders) | {"Inputs"}
config.test_source_root = source
config.test_exec_root = setup["output"]

config.available_features |= {vendor, target, f"llvm{setup['llvm']}", setup["optimisation"]}
if vendor in ("nvidia", "amd"):
    config.available_features.add("gpu")
if (
    os.path.isdir(os.path.join(setup["deps_dir"], "llvm-23"))
    or "OMPWARP_LLVM_VERSIONS" in os.environ
):
    config.available_features.add("conda-llvms")

if glob.glob(os.path.join(glob.escape(setup["cuda_dir"]), "lib*", "libcublas.so")):
    config.available_features.add("cublas")
if os.path.exists(os.path.join(setup["cuda_dir"], "include", "crt", "host_defines.h")):
    config.available_features.add("whole-toolkit")

prefixes = [setup[name] for name in ("build", "llvm_dir", "tools_dir")]
prefixes += [os.path.join(setup["deps_dir"], "cuda-12.9")]
config.environment["PATH"] = os.pathsep.join(
    [*(os.path.join(prefix, "bin") for prefix in prefixes), os.environ["PATH"]]
)
config.environment["OMPWARP_TEST_TARGET"] = target
for name, value in os.environ.items():
    if name.startswith(("OMPWARP_", "CUDA_", "ROCM_")) or name in ("HOME", "XDG_CACHE_HOME"):
        config.environment[name] = value
if setup["queue"]:
    config.environment["OMPWARP_TEST_QUEUE"] = setup["queue"]

common = f"--llvm={setup['llvm']} -{level}"
c_flags = f"-Wall -Wextra -Werror -I{shlex.quote(os.path.join(source, 'support'))}"
if target != "tools":
    common += f" --offload={target}"
    c_flags += f" -DTEST_TARGET=TEST_{vendor.upper()}"

# What plain clang needs for the target, as docs/guide/toolchains.md lists it.
plain_target = {
    "nvidia": [f"--offload-arch={target}", f"--cuda-path={setup['cuda_dir']}"],
    "amd": [f"--offload-arch={target}", f"--rocm-device-lib-path={setup['rocm_dir']}"],
}.get(vendor, ["-fopenmp-targets=x86_64-pc-linux-gnu"])
runtime = os.path.join(setup["build"], "lib", "ompwarp", f"llvm-{setup['llvm']}", "runtime")
if "gpu" in config.available_features and os.path.isdir(runtime):
    plain_target += [
        "-foffload-lto",
        f"--libomptarget-nvptx-bc-path={runtime}",
        "-Xoffload-linker",
        f"-L{runtime}",
    ]

plugins = shlex.join(
    f"-load-pass-plugin={os.path.dirname(runtime)}/{name}.so"
    for name in ("regions", "repairs", "check")
)

config.substitutions += [
    ("%plain_target", shlex.join(plain_target)),
    ("%test_target", f"TEST_{vendor.upper()}"),
    ("%openmp", shlex.quote(setup["openmp_lib"])),
    ("%omp_include", shlex.quote(setup["openmp_include"])),
    ("%deps", shlex.quote(setup["deps_dir"])),
    ("%cuda", shlex.quote(setup["cuda_dir"])),
    ("%rocm", shlex.quote(setup["rocm_dir"])),
    ("%cc", f"ompwarp-cc {common} -std=c11 {c_flags}"),
    ("%cxx", f"ompwarp-c++ {common} -std=c++17 {c_flags}"),
    ("%fc", f"ompwarp-fc {common}"),
    ("%opt", f"opt -S {plugins}"),
    ("%run", shlex.quote(os.path.join(source, "support", "run-program"))),
    ("%llvm", str(setup["llvm"])),
    ("%offload", target),
    ("%build", shlex.quote(setup["build"])),
    ("%root", shlex.quote(os.path.dirname(source))),
    # lit replaces these last, and does not quote them.
    *((rf"{path}\b", f'"{path}"') for path in ("%s", "%S", "%t")),
]
