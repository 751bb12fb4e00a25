"""The flags that clang needs for an ompwarp program."""

from __future__ import annotations

import os

from . import MACHINE, Problem, output_of, toolkits
from .library import Library
from .targets import TRIPLES, Target

NVIDIA, AMD = TRIPLES["nvidia"], TRIPLES["amd"]
# The coverage hook lets loops yield and lanes meet again after a branch (docs/guide/cpu-device.md).
# The driver's own spelling of it would link a sanitizer into the program.
COVERAGE = ("type=2", "trace-pc-guard", "pc-table", "control-flow", "no-prune")
CPU_DEVICE_FLAGS = [
    *(f"-Xclang=-fsanitize-coverage-{part}" for part in COVERAGE),
    *("-Xclang=-fconvergent-functions", "-Xclang=-mframe-pointer=all"),
    *("-fno-optimize-sibling-calls", "-fstack-clash-protection"),
]
FAST_MATH = ("-fdenormal-fp-math-f32=preserve-sign", "-default-function-attr", "ompwarp-fast-math")


def for_device(triple: str, *flags: str) -> list[str]:
    return [word for flag in flags for word in (f"-Xopenmp-target={triple}", flag)]


def target_flags(targets: list[Target], folders: dict[str, str]) -> list[str]:
    """Those that name the devices and their toolkits. The others suit any machine."""
    triples = [triple for triple in TRIPLES.values() if any(t.triple == triple for t in targets)]
    flags = [f"-fopenmp-targets={','.join(triples)}"]
    for target in targets:
        if target.vendor != "cpu":
            flags += for_device(target.triple, f"--offload-arch={target.name}")
    if cuda := folders.get("nvidia"):
        flags += [f"--cuda-path={cuda}", f"-DOMPW_CUDA_VERSION={toolkits.cuda_version(cuda)}"]
    if rocm := folders.get("amd"):
        flags += [f"--rocm-device-lib-path={rocm}"]
    return flags


class Flags:
    def __init__(self, library: Library, vendors: set[str], optimises: bool) -> None:
        self.library, self.llvm, self.optimises = library, library.llvm, optimises
        self.compile: list[str] = []
        self.link: list[str] = []
        self.repairs = f"{library.folder}/repairs.so" if "repairs" in library.plugins else ""
        if "nvidia" in vendors:
            self.add_nvidia()
        if "amd" in vendors:
            self.add_amd()
        if vendors - {"cpu"}:
            self.add_gpus()
        if "cpu" in vendors:
            self.compile += for_device(TRIPLES["cpu"], *CPU_DEVICE_FLAGS)
            # For a program that uses ompx_bare and none of ompwarp's headers.
            self.compile += ["-include", f"{library.prefix}/include/ompwarp/arch/cpu/bare.h"]
        self.add_library()

    def add_nvidia(self) -> None:
        self.compile += ["-Wno-unknown-cuda-version"]
        # As under nvcc, a product and a sum fuse across statements too. The program's flag wins.
        self.compile += for_device(NVIDIA, "-ffp-contract=fast-honor-pragmas")
        # plugins/cuda/intercept.c replaces this function of LLVM's. Only a linker that reads
        # libLLVM would export it unasked.
        lookup = "_ZN4llvm3sys14DynamicLibrary18getAddressOfSymbolEPKc"
        self.link += [f"-Wl,--export-dynamic-symbol={lookup}"]
        if self.repairs and self.llvm.has("HAS_VENDOR_LINKERS"):
            plugin = f"--plugin-opt=-load-pass-plugin={self.repairs}"
            self.link += [f"-Xoffload-linker-{NVIDIA}", plugin]

    def add_fast_math(self) -> None:
        self.compile += ["-DOMPW_USE_FAST_MATH"]
        self.compile += for_device(NVIDIA, *(f"-Xclang={flag}" for flag in FAST_MATH))

    def add_amd(self) -> None:
        # The runtime inherits the attribute, and a nested region then loses registers and overruns
        # its stack.
        if self.llvm.is_broken("NESTED_NORECURSE"):
            self.compile += for_device(AMD, "-mllvm=-force-remove-attribute=norecurse")
        # Scalar registers are spilled to the lanes of a vector register, which must be set aside.
        if self.llvm.is_broken("SCALAR_SPILLS"):
            self.link += ["-Xlinker", "--offload-opt=-amdgpu-prealloc-sgpr-spill-vgprs"]
            # That crashes where an unoptimised callee is known to use every register.
            if not self.optimises:
                self.link += ["-Xlinker", "--offload-opt=-enable-ipra=0"]
        if self.llvm.is_broken("ALIGNED_FRAMES"):
            self.link += [f"-Xoffload-linker-{AMD}", "--plugin-opt=-enable-ipra=0"]
        if self.repairs and self.llvm.has("HAS_VENDOR_LINKERS"):
            self.link += [f"-Xoffload-linker-{AMD}", f"--load-pass-plugin={self.repairs}"]

    def add_gpus(self) -> None:
        """Without LTO every call into the device runtime stays a call. The link is optimised even
        at -O0, where the program's own functions stay as they are."""
        folder = self.library.folder
        if not self.llvm.is_broken("UNOPTIMISED_LTO"):
            self.compile += ["-foffload-lto"]
            if not self.optimises:  # it would generate code for the whole library, for minutes
                self.link += [f"-Wl,--device-compiler={triple}=-O2" for triple in (NVIDIA, AMD)]
        elif self.optimises:
            self.compile += ["-foffload-lto", "-DOMPW_NEEDS_OPTIMISATION"]
        else:
            # LLVM 19's LTO breaks unoptimised code for NVIDIA, and its code generators crash unless
            # the runtime is optimised. With an empty stand-in for the runtime, files share the one
            # of the link; otherwise each would have its own copy of the team's state.
            self.compile += [f"--libomptarget-nvptx-bc-path={folder}/empty.bc"]
            self.link += ["-Xlinker", "--opt-level=O1"]
        # Stand-ins for some of clang's headers. devicertl/libc has atomics of any size, which the
        # driver for AMD would refuse.
        self.compile += ["-isystem", f"{self.library.prefix}/include/ompwarp/libc"]
        self.compile += ["-Wno-error=atomic-alignment"]
        # ompwarp's own device runtime is in libompwarp.a. This folder has empty stand-ins for the
        # files that clang expects, which also hide those of an LLVM that has them.
        if self.library.has_own_runtime:
            self.compile += [f"--libomptarget-nvptx-bc-path={folder}/runtime"]
            self.link += ["-Xoffload-linker", f"-L{folder}/runtime"]
        if self.repairs and not self.llvm.has("HAS_VENDOR_LINKERS"):
            self.link += ["-Xlinker", f"--offload-opt=-load-pass-plugin={self.repairs}"]

    def add_cpu_sanitizer(self, sanitizers: str) -> None:
        """The device image is linked with the program's libraries, and cannot hold a sanitizer's
        static runtime. So both use the shared one, which must be the first library."""
        runtime = "asan" if "address" in sanitizers else "ubsan_standalone"
        for name in (f"libclang_rt.{runtime}-{MACHINE}.so", f"libclang_rt.{runtime}.so"):
            file = output_of(self.llvm.clang, f"-print-file-name={name}")
            if os.path.isabs(file):
                self.compile += [
                    "-fno-sanitize-link-runtime",
                    file,
                    "-rpath",
                    os.path.dirname(file),
                ]
                return
        raise Problem(
            f"LLVM {self.llvm.version} has no sanitizer runtime here. On Debian, install "
            f"libclang-rt-{self.llvm.version}-dev."
        )

    def add_library(self) -> None:
        library, llvm = self.library, self.llvm
        self.compile += [f"-I{library.prefix}/include", "-idirafter", llvm.openmp_include]
        self.compile += ["-fdeclspec", "-Wno-register"]  # as nvcc takes `register`
        # Operators on half and bfloat16 round every result, as CUDA's do.
        self.compile += ["-Xclang", "-ffloat16-excess-precision=none"]
        self.compile += ["-Xclang", "-fbfloat16-excess-precision=none"]
        if llvm.is_broken("BFLOAT16_FAST_ISEL"):
            self.compile += ["-Xclang", "-mllvm", "-Xclang", "-fast-isel=false"]
        if "cuda_keywords" in library.plugins:
            self.compile += [f"-fplugin={library.folder}/cuda_keywords.so"]
        # Repairs come first, so that the other passes see valid code.
        for plugin in ("repairs", "regions"):
            if plugin in library.plugins:
                self.compile += [f"-fpass-plugin={library.folder}/{plugin}.so"]
        # The functions that stand in front of libomptarget's come with this symbol, also where the
        # program names that library first.
        self.link += ["-Wl,--undefined=__ompw_check_launch"]
        self.link += [f"-L{library.folder}", "-lompwarp", f"-L{llvm.openmp_lib}"]
        self.link += ["-rpath", llvm.openmp_lib, "-lm"]
        # For `omp atomic` on a complex number, on the host and the CPU device.
        self.link += ["-Wl,--push-state,--as-needed", "-latomic", "-Wl,--pop-state"]
