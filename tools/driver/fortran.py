"""ompwarp-fc: compiles Fortran with flang for the host and each device, and links with ompwarp-cc.

flang's driver cannot mix kinds of device or keep NVIDIA code as bitcode, and its code needs repairs
before it is optimised (hlfir/, compiler/flang). So this runs the steps itself.
"""

from __future__ import annotations

import os
import re
import shlex
import subprocess
import sys

from . import Problem, check, hlfir, output_of, write_text
from .arguments import Argument, CommandLine
from .flags import CPU_DEVICE_FLAGS
from .hlfir import modules
from .hlfir.directives import Source
from .hlfir.ir import PRINT_FLAGS, Module
from .hlfir.refusals import Refusals
from .job import Job
from .targets import Target

FLANG_LLVM = "22"
# flang lowers at the user's level, and leaves LLVM's passes for after the repairs.
UNOPTIMISED = ["-mllvm", "-opt-bisect-limit=0", "-mllvm", "-opt-bisect-verbose=false"]
UNOPTIMISED += ["-c", "-emit-llvm"]
# At its default of 3.1, flang drops the thread_limit of `target teams` without a word.
OPENMP = ["-fopenmp", "-fopenmp-version=51"]
# No option turns these off.
NOISE = rb"OpenMP support for version \d+ in flang is still incomplete|`do concurrent` to OpenMP is"
PRIVATE_ON_TARGET = ["-mmlir", "--enable-delayed-privatization-staging"]
TO_HLFIR = ["-S"] + [word for flag in PRINT_FLAGS for word in ("-mmlir", f"--mlir-print-{flag}")]
ARRAY_BYTES = 8192

SOURCE = r"(?i).*\.(f|for|fpp|ftn|f77|f90|f95|f03|f08|f18)"
FIXED_FORM = r"(?i).*\.(f|for|fpp|ftn|f77)"
FRONT_END_ONLY = r"-E|-fsyntax-only|--version|-dump.*|-print-.*"
REFUSED = r"--offload-(device|host)-only|-save-temps.*|-emit-llvm|-flto.*|--?coverage"
DEBUG = r"-g[1-3]?|-gdwarf.*|-gline-.*"
LINES_ONLY = r"-g1|-gline-.*"
FOR_HOST_AND_LINK = r"-O.*|-v|-fprofile-generate.*"
FOR_HOST = r"-m(?!llvm|mlir).*|-f(?i:pi[ce])|-fveclib=.*|-fprofile-.*|-finstrument-.*"
FOR_LINK = (
    r"-[lLuzT]|-rpath|-Xlinker|-Xoffload-linker.*|-Wl,.*|-shared|-static.*|-pie|-no-pie|-pthread"
    r"|-rdynamic|-s|-fuse-ld=.*"
)
DROPPED = r"-[oxcS]|-g0|-static-libflangrt|-fopenmp(=libomp)?"


def link_bitcode(path: str, through: str = "-Xclang") -> list[str]:
    return [through, "-mlink-builtin-bitcode", through, path]


def device_side(host_code: str) -> list[str]:
    flags = ("-fopenmp-is-target-device", "-fopenmp-host-ir-file-path", host_code)
    return [word for flag in flags for word in ("-Xflang", flag)]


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
        self.modules = "."  # the folder for module files
        self.array_bytes = ARRAY_BYTES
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
            self.modules = option[len("-module-dir") :] or value
        elif option.startswith("--array-bytes"):
            digits = option.partition("=")[2]
            if not digits.isdigit():
                raise Problem(f"--array-bytes takes a number, as in --array-bytes={ARRAY_BYTES}.")
            self.array_bytes = int(digits)
        elif re.fullmatch(DEBUG, option):
            self.debug = [option]
            self.lines = "only-lines" if re.fullmatch(LINES_ONLY, option) else "keep-lines"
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
        self.run([f"{self.bin}/flang", *["-fcolor-diagnostics"] * sys.stderr.isatty(), *words])

    def front_end(self, *words: str) -> list[str]:
        """The command that flang's driver would run, which itself knows nothing of HLFIR."""
        command = [f"{self.bin}/flang", *["-fcolor-diagnostics"] * sys.stderr.isatty(), *words]
        plan = subprocess.run([*command, "-###"], stderr=subprocess.PIPE, check=False)
        lines = os.fsdecode(plan.stderr).splitlines(keepends=True)
        sys.stderr.writelines(line for line in lines if re.match(r"\S*flang\S*: ", line))
        commands = [line for line in lines if '"-fc1"' in line]
        if plan.returncode or not commands:
            sys.exit(plan.returncode or 1)
        return shlex.split(commands[0].replace("\\$", "$"))

    def run(self, command: list[str], refusals: Refusals | None = None) -> bool:
        """Returns false if flang has refused a directive that can be put in other words."""
        if self.line.show:
            self.job.run(command)
            return True
        result = subprocess.run(command, stderr=subprocess.PIPE, check=False)
        if result.returncode and refusals and refusals.learn(os.fsdecode(result.stderr)):
            return False
        messages = result.stderr.splitlines(keepends=True)
        sys.stderr.buffer.writelines(text for text in messages if not re.search(NOISE, text))
        sys.stderr.flush()
        # After some errors flang goes on, without the part that it could not translate.
        if result.returncode or re.search(rb"(?m)^\S*error: \S*loc\(", result.stderr):
            sys.exit(result.returncode or 1)
        return True

    def read_source(
        self, source: list[str], output: str, *flags: str, refusals: Refusals | None = None
    ) -> str | None:
        """Returns the HLFIR, or None for another try. Module files go to a folder beside it."""
        os.makedirs(f"{output}.modules", exist_ok=True)
        folders = [word for each in (self.modules, self.folder) for word in ("-I", each)]
        command = self.front_end(
            *(*flags, *self.debug, "-module-dir", f"{output}.modules", *folders, *TO_HLFIR),
            *("-o", output, *source),
        )
        if not self.run(["-emit-hlfir" if word == "-S" else word for word in command], refusals):
            return None
        return "" if self.line.show else modules.read(output).decode("latin-1")

    def lower(self, module: Module | None, output: str, *flags: str) -> None:
        """From HLFIR to bitcode."""
        if module:
            write_text(f"{output}.mlir", module.text())
        command = self.front_end(
            "-Qunused-arguments", *flags, *self.debug, *UNOPTIMISED, "-o", output, "-x", "f95", "-"
        )
        self.run([*command[:-3], "-x", "mlir", f"{output}.mlir"])

    def device_flags(self, target: Target) -> tuple[list[str], list[str]]:
        """Those for flang, and those for clang, which takes its IR."""
        level = self.line.last("-O", "0") or "1"
        level = {"fast": "3"}.get(level, level if level in "0123" else "2")
        # Below -O1, flang leaves even array assignments to its runtime library, and a GPU's link,
        # which optimises in any case, can take many minutes over the raw code.
        front = [f"-O{level.replace('0', '1')}"]
        back = [
            f"-O{level}" if target.vendor == "cpu" else front[0],
            *link_bitcode(f"{self.folder}/{self.job.library.code_for(target)}.bc"),
        ]
        if "clusters" in self.job.library.plugins:
            back += [f"-fpass-plugin={self.job.library.folder}/clusters.so"]
        if target.vendor == "cpu":
            return [*front, "-fPIC"], [*back, "-fPIC", *CPU_DEVICE_FLAGS, *self.checks]
        # The link runs OpenMPOpt. An earlier run adds nothing, and is slow on many collectives.
        back += ["-mllvm", "-openmp-opt-disable", "-flto", "-emit-llvm"]
        toolkit = self.job.toolkits[target.vendor]
        if target.vendor == "nvidia":
            # That step knows no complex numbers for NVIDIA, whose calls need nothing else of it.
            front += ["-mmlir", "--disable-target-rewrite"]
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

    def compile_for_device(
        self, target: Target, module: Module | None, host_code: str, facts: list[str]
    ) -> str:
        """Returns the packager's option for the code."""
        job, file = self.job, f"{host_code}.{target.name}"
        front, back = self.device_flags(target)
        self.lower(module, f"{file}.bc", "-w", *self.front, *front, *device_side(host_code))
        job.run(
            [
                f"{self.folder}/fortran-ir",
                target.name if target.vendor == "nvidia" else target.vendor,
                self.lines,
                f"{file}.bc",
                host_code,
                *facts,
            ]
        )
        clang = [
            job.llvm.clang,
            f"--target={target.triple}",
            "-Qunused-arguments",
            "-Wno-pass-failed",
            *back,
        ]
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
        forms = [each for each in self.front if each in ("-ffixed-form", "-ffree-form")]
        is_fixed = forms[-1] == "-ffixed-form" if forms else bool(re.fullmatch(FIXED_FORM, path))
        language = argument.language or ("f95" if argument.value == "-" else "none")
        triples = ",".join(dict.fromkeys(target.triple for target in job.targets))
        host = ["-Xflang", f"--offload-targets={triples}", *self.front]
        host += [flag for flag in self.host if not flag.startswith("-mcode-object-version")]

        refusals, text = Refusals(path), None
        while text is None:
            source = Source(path, is_fixed, refusals)
            named = source.rewrite(job.scratch(f"{number}-{os.path.basename(path)}"))
            named = [*PRIVATE_ON_TARGET * source.has_target_privates, "-x", language, *named]
            text = self.read_source(named, f"{code}.mlir", *host, refusals=refusals)
        notes = modules.used_notes(text, [".", *self.line.values("-I"), self.modules])
        module = Module(text) if text else None
        if module:
            notes |= modules.own_notes(module, source.constants)
            hlfir.for_host(module, source, notes)
        self.lower(module, code, *host)

        level = self.device_flags(job.targets[0])[0][0]
        text = self.read_source(
            named,
            f"{code}.device.mlir",
            "-w",
            "-Qunused-arguments",
            *self.front,
            level,
            *device_side(code),
        )
        modules.publish(f"{code}.mlir.modules", self.modules, notes)
        facts = [
            str(self.array_bytes),
            *sorted(symbol for symbol, value in notes if value == modules.CONSTANT),
        ]
        devices = []
        for target in job.targets:
            module = Module(text) if text else None
            if module:
                hlfir.for_device(module, source, notes, target)
            devices.append(self.compile_for_device(target, module, code, facts))
        for warning in (
            modules.stray_variables(module) if module and not self.line.has("-w") else []
        ):
            job.warn(warning)
        job.run([f"{self.bin}/llvm-offload-binary", *devices, "-o", images])
        job.run([f"{self.folder}/fortran-ir", "host", self.lines, code, code, *facts])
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
