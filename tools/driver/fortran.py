"""ompwarp-fc: compiles Fortran with flang for the host and each device, and links with ompwarp-cc.

flang's driver cannot mix kinds of device or keep NVIDIA code as bitcode, and its code needs repairs
before it is optimised (compiler/flang). So this runs the steps itself.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys

from . import Problem, check, output_of
from .arguments import Argument, CommandLine
from .flags import CPU_DEVICE_FLAGS
from .job import Job
from .targets import Target

FLANG_LLVM = "22"
# flang lowers at the user's level, and leaves LLVM's passes for after the repairs.
UNOPTIMISED = ["-mllvm", "-opt-bisect-limit=0", "-mllvm", "-opt-bisect-verbose=false"]
UNOPTIMISED += ["-c", "-emit-llvm"]
# At its default of 3.1, flang drops the thread_limit of `target teams` without a word.
OPENMP = ["-fopenmp", "-fopenmp-version=51"]
# No option turns this off.
VERSION_WARNING = b"OpenMP support for version 51 in flang is still incomplete"

SOURCE = r"(?i).*\.(f|for|fpp|ftn|f77|f90|f95|f03|f08|f18)"
FRONT_END_ONLY = r"-E|-fsyntax-only|--version|-dump.*|-print-.*"
REFUSED = r"--offload-(device|host)-only|-save-temps.*|-emit-llvm|-flto.*|--?coverage"
DEBUG = r"-g[1-3]?|-gdwarf.*|-gline-.*"
FOR_HOST_AND_LINK = r"-O.*|-v|-fprofile-generate.*"
FOR_HOST = r"-m(?!llvm|mlir).*|-f(?i:pi[ce])|-fveclib=.*|-fprofile-.*|-finstrument-.*"
FOR_LINK = (
    r"-[lLuzT]|-rpath|-Xlinker|-Xoffload-linker.*|-Wl,.*|-shared|-static.*|-pie|-no-pie|-pthread"
    r"|-rdynamic|-s|-fuse-ld=.*"
)
DROPPED = r"-[oxcS]|-g0|-static-libflangrt|-fopenmp(=libomp)?"


def link_bitcode(path: str, through: str = "-Xclang") -> list[str]:
    return [through, "-mlink-builtin-bitcode", through, path]


class Fortran:
    def __init__(self, job: Job) -> None:
        self.job, self.line = job, job.line
        self.bin, self.folder = f"{job.llvm.folder}/bin", f"{job.library.folder}/fortran"
        if not os.path.exists(f"{self.bin}/flang"):
            raise Problem(f"{self.bin} has no flang. Install it (Debian: flang-{FLANG_LLVM}).")
        if not os.path.exists(f"{self.folder}/ompwarp.mod"):
            raise Problem(
                f"this ompwarp was built without Fortran. Install flang-{FLANG_LLVM} and "
                f"llvm-{FLANG_LLVM}-dev, and build ompwarp again."
            )
        self.front = list(OPENMP)  # for every run of flang on a source
        self.host: list[str] = []  # for the host's code only
        self.modules: list[str] = []  # where the host's run writes; the devices' runs only read
        self.debug = ["-gline-tables-only"]
        self.lines = "drop-lines"
        self.checks = [check.plugin_flag(job)] if job.line.checks else []
        self.link: list[Argument] = []
        self.sources: list[Argument] = []

    def sort(self, argument: Argument) -> None:
        option, value = argument.option, str(argument.value)
        if not option:
            self.link.append(argument)
            if argument.language or re.fullmatch(SOURCE, value):
                self.sources.append(argument)
        elif re.fullmatch(REFUSED, option):
            raise Problem(
                f"{option} does not fit the way that device code is built. Leave it out; --show "
                "prints each step."
            )
        elif option == "-J" or option.startswith("-module-dir"):
            self.modules = [option[len("-module-dir") :] or value]
        elif re.fullmatch(DEBUG, option):
            self.lines, self.debug = "keep-lines", [option]
            self.link.append(argument)
        elif option == "-g0":
            self.lines, self.debug = "drop-lines", ["-gline-tables-only"]
        elif re.fullmatch(DROPPED, option):
            pass
        elif re.fullmatch(FOR_HOST_AND_LINK, option):
            self.host.append(option)
            self.link.append(argument)
        elif re.fullmatch(FOR_HOST, option):
            self.host.append(option)
        elif re.fullmatch(FOR_LINK, option):
            self.link.append(argument)
        else:
            self.front += argument.words()

    def flang(self, *words: str) -> None:
        command = [f"{self.bin}/flang", *["-fcolor-diagnostics"] * sys.stderr.isatty(), *words]
        if self.line.show:
            self.job.run(command)
            return
        result = subprocess.run(command, stderr=subprocess.PIPE, check=False)
        messages = result.stderr.splitlines(keepends=True)
        sys.stderr.buffer.writelines(text for text in messages if VERSION_WARNING not in text)
        sys.stderr.flush()
        if result.returncode:
            sys.exit(result.returncode)

    def device_flags(self, target: Target) -> tuple[list[str], list[str]]:
        """Those for flang, and those for clang, which takes its IR."""
        level = self.line.last("-O", "0") or "1"
        level = {"fast": "3"}.get(level, level if level in "0123" else "2")
        # Below -O1, flang leaves even array assignments to its runtime library, which GPUs lack.
        front = [f"-O{level.replace('0', '1')}"]
        back = [
            f"-O{level}",
            *link_bitcode(f"{self.folder}/{self.job.library.code_for(target)}.bc"),
        ]
        if target.vendor == "cpu":
            return [*front, "-fPIC"], [*back, "-fPIC", *CPU_DEVICE_FLAGS, *self.checks]
        # The link runs OpenMPOpt. An earlier run adds nothing, and is slow on many collectives.
        back += ["-mllvm", "-openmp-opt-disable", "-flto", "-emit-llvm"]
        toolkit = self.job.toolkits[target.vendor]
        if target.vendor == "nvidia":
            front += [f"--target={target.triple}", f"-march={target.name}", "-nogpulib"]
            back += [f"-march={target.name}", "-nogpulib", f"--cuda-path={toolkit}"]
            back += ["-Wno-unknown-cuda-version", "-mllvm", "-nvvm-reflect-add=__CUDA_PREC_SQRT=1"]
            return front, back + link_bitcode(f"{toolkit}/nvvm/libdevice/libdevice.10.bc")
        # With --target, the driver passes flags that flang does not know.
        front += ["-fPIC", "-Xflang", "-triple", "-Xflang", target.triple]
        front += ["-Xflang", "-target-cpu", "-Xflang", target.base]
        back += [f"-mcpu={target.name}", f"--rocm-device-lib-path={toolkit}"]
        back += [f"-mcode-object-version={self.line.last('-mcode-object-version=', '6')}"]
        return front, [*back, "-cl-fp32-correctly-rounded-divide-sqrt"]

    def compile_for_device(self, target: Target, source: list[str], host_code: str) -> str:
        """Returns the packager's option for the code."""
        job, file = self.job, f"{host_code}.{target.name}"
        front, back = self.device_flags(target)
        self.flang(
            *("-w", "-Qunused-arguments", *self.front, *front, *self.debug),
            *(
                "-module-dir",
                job.scratch(""),
                *(f"-I{each}" for each in [*self.modules, self.folder]),
            ),
            *("-Xflang", "-fopenmp-is-target-device", "-Xflang", "-fopenmp-host-ir-file-path"),
            *("-Xflang", host_code, *UNOPTIMISED, "-o", f"{file}.bc", *source),
        )
        job.run([f"{self.folder}/fortran-ir", target.vendor, self.lines, f"{file}.bc", host_code])
        clang = [job.llvm.clang, f"--target={target.triple}", "-Qunused-arguments", *back]
        job.run([*clang, "-c", f"{file}.bc", "-o", f"{file}.code"])
        architecture = "generic" if target.vendor == "cpu" else target.name
        return f"--image=file={file}.code,kind=openmp,triple={target.triple},arch={architecture}"

    def compile(self, argument: Argument, output: str, stage: str) -> None:
        job, number = self.job, self.sources.index(argument)
        path, code, images = str(argument.value), job.scratch(f"{number}.bc"), job.scratch("images")
        if path == "-":  # each side reads it
            path = job.scratch("-")
            with open(path, "wb") as copy:
                copy.write(sys.stdin.buffer.read())
        source = ["-x", argument.language or ("f95" if argument.value == "-" else "none"), path]
        triples = ",".join(dict.fromkeys(target.triple for target in job.targets))
        host = ["-Xflang", f"--offload-targets={triples}", *self.front]
        host += [flag for flag in self.host if not flag.startswith("-mcode-object-version")]
        modules = [word for folder in self.modules for word in ("-module-dir", folder)]
        self.flang(
            *host, *self.debug, *modules, "-I", self.folder, *UNOPTIMISED, "-o", code, *source
        )
        devices = [self.compile_for_device(target, source, code) for target in job.targets]
        job.run([f"{self.bin}/llvm-offload-binary", *devices, "-o", images])
        job.run([f"{self.folder}/fortran-ir", "host", self.lines, code, code])
        self.flang(
            *(*host, "-Qunused-arguments", *link_bitcode(f"{self.folder}/host.bc", "-Xflang")),
            *self.checks,
            *("-Xflang", f"-fembed-offload-object={images}", stage, code, "-o", output),
        )

    def compile_only(self, stage: str) -> None:
        outputs = self.line.values("-o")
        if not self.sources:
            raise Problem("there is no Fortran source to compile. ompwarp-cc compiles C.")
        if outputs and len(self.sources) > 1:
            raise Problem(f"-o names one output, and {stage} makes one for each source.")
        for source in self.sources:
            stem = os.path.splitext(os.path.basename(str(source.value)))[0]
            self.compile(source, [stem + (".s" if stage == "-S" else ".o"), *outputs][-1], stage)

    def compile_and_link(self) -> int:
        job = self.job
        for number, source in enumerate(self.sources):
            self.compile(source, job.scratch(f"{number}.o"), "-c")
            source.value = job.scratch(f"{number}.o")
        words = [word for argument in self.link for word in argument.words()]
        # OpenMPOpt can crash while it writes a worker loop for flang's regions, which have no wrapper.
        for triple in {target.triple for target in job.targets if target.vendor != "cpu"}:
            words += [f"-Xoffload-linker-{triple}"]
            words += ["--plugin-opt=-openmp-opt-disable-state-machine-rewrite"]
        runtime = output_of(job.llvm.clang, "-print-file-name=libflang_rt.runtime.a")
        words += [f"-L{os.path.dirname(runtime)}", "-lflang_rt.runtime", "-latomic"]
        words += ["-o", ["a.out", *self.line.values("-o")][-1], f"--llvm={job.llvm.version}"]
        words += [f"--offload={target.name}" for target in job.targets]
        words += ["--check"] * self.line.checks
        job.run([f"{job.library.prefix}/bin/ompwarp-cc", *words], is_last=True)
        return 0


def main(prefix: str, name: str, words: list[str]) -> int:
    line = CommandLine(words)
    line.llvm = line.llvm or FLANG_LLVM
    if line.llvm != FLANG_LLVM:
        raise Problem(f"ompwarp can offload with flang {FLANG_LLVM} only. Use --llvm={FLANG_LLVM}.")
    # CMake before 3.26 gives flang no flags for its build types.
    if not any(re.fullmatch(f"-O.*|{DEBUG}", argument.option) for argument in line.arguments):
        line.arguments.insert(0, Argument("-O2"))
    fortran = Fortran(Job(prefix, name, line))
    stage = "-S" if line.has("-S") else "-c" if line.has("-c") else ""
    is_front_end = any(re.fullmatch(FRONT_END_ONLY, argument.option) for argument in line.arguments)
    if is_front_end or not (stage or line.links()):
        fortran.flang(*OPENMP, "-Qunused-arguments", *line.words(), "-I", fortran.folder)
        return 0
    for argument in line.arguments:
        fortran.sort(argument)
    if line.checks:
        fortran.lines, fortran.debug = "keep-lines", ["-g"]
    if stage:
        fortran.compile_only(stage)
        return 0
    return fortran.compile_and_link()
