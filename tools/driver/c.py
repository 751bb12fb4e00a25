"""ompwarp-cc and ompwarp-c++: run clang with the flags that an ompwarp program needs."""

from __future__ import annotations

import os
import sys

from . import Problem, check, cuda, dependencies, sources
from .arguments import BEFORE_CODE, Argument, CommandLine
from .flags import NVIDIA, Flags, target_flags
from .job import Job
from .objects import DeviceCode
from .targets import Target

# Devices refuse these, or would write over the host's files.
HOST_ONLY = (
    "-fcf-protection",
    "--coverage",
    "-coverage",
    "-fprofile-arcs",
    "-ftest-coverage",
    "-pg",
)
SYSTEM_LIBRARIES = {"m", "dl", "rt", "pthread", "atomic", "omp", "omptarget", "flang_rt.runtime"}
# clang takes device code from an archive only for the targets of some object.
EMPTY_SOURCE = ["-Wno-empty-translation-unit", "-x", "c", os.devnull]


def choose_flags(job: Job) -> Flags:
    line, is_opted_out = job.line, bool(os.environ.get("OMPWARP_NO_PLUGIN"))
    if is_opted_out:
        job.library.plugins = []
    elif job.library.missing_plugins() and line.inputs() and not line.has(*BEFORE_CODE):
        job.warn(f"{job.library.missing_plugins()} OMPWARP_NO_PLUGIN=1 accepts that.")
    version = line.last("-mcode-object-version=", "5")
    if "amd" in job.vendors and version not in ("5", "6"):
        raise Problem(f"ompwarp needs code objects of version 5 or 6, not {version}.")

    optimises = line.optimises_devices or line.last("-O", "0") != "0"
    flags = Flags(job.library, job.vendors, optimises)
    flags.compile += [f"-DOMPW_PLUGINS={int(not job.library.missing_plugins())}"]
    if line.fast_math and "nvidia" in job.vendors:
        flags.add_fast_math()
    if line.checks:
        flags.compile += check.clang_flags(job)
    sanitizers = "".join(word for word in line.words() if word.startswith("-fsanitize="))
    if sanitizers and "cpu" in job.vendors and line.links():
        flags.add_cpu_sanitizer(sanitizers)
    return flags


def borrowed_code(job: Job) -> list[str]:
    """An object with the library's code for the targets that use a near generation's."""
    lenders = {target.base: job.library.code_for(target) for target in job.targets}
    lenders = {name: lender for name, lender in lenders.items() if name != lender}
    if not lenders:
        return []
    if job.line.show == "--show-flags":
        raise Problem(
            f"only the wrappers can lend another GPU's code to {', '.join(lenders)}. Use them as the "
            "compilers, or add it to OMPWARP_ARCHITECTURES and build ompwarp again."
        )
    binary, output = job.scratch("borrowed.bin"), job.scratch("borrowed.o")
    with open(binary, "wb") as file:
        for image in DeviceCode(job.library.archive).images:
            file.writelines(image.relabelled(n) for n in lenders if lenders[n] == image.target)
    embed = ["-Xclang", f"-fembed-offload-object={binary}"]
    job.run([job.llvm.clang, *embed, "-x", "c", "-c", os.devnull, "-o", output])
    return [output]


def link_arguments(job: Job, flags: Flags) -> list[str]:
    line, words = job.line, borrowed_code(job)
    words[:0] = ["-x", "none"] * (bool(words) and line.has("-x"))
    held = {image.target for each in job.inputs if not each.is_archive for image in each.images}
    has_archive = any(each.is_archive and each.kernel_targets for each in job.inputs)
    if line.show == "--show-flags":  # the files follow these flags
        words += [*EMPTY_SOURCE, "-x", "none"]
    elif has_archive and {target.name for target in job.targets} - held:
        words += EMPTY_SOURCE
    # GNU ld takes half a second to see that libLLVM gives libomptarget what it needs. That check
    # matters only for the program's own shared libraries.
    has_shared = set(line.values("-l")) - SYSTEM_LIBRARIES or any(".so" in w for w in line.words())
    if not has_shared and line.show != "--show-flags":
        words += ["-Wl,--allow-shlib-undefined"]
    # lld's --gc-sections would drop the table of regions.
    if any("gc-sections" in word for word in line.words()):
        words += ["-Wl,-z,nostart-stop-gc"]
    if "nvidia" in job.vendors and job.llvm.has("HAS_VENDOR_LINKERS") and not line.show:
        os.environ["OMPWARP_TOOLKIT"] = job.toolkits["nvidia"]
        stand_in = f"{job.library.prefix}/lib/ompwarp/toolkit"
        words += [f"-Xoffload-linker-{NVIDIA}", f"--cuda-path={stand_in}"]
    return words + flags.link + (cuda.library_flags(job) if line.is_nvcc else [])


def compiling_flags(job: Job, flags: Flags, targets: list[Target]) -> list[str]:
    # A question about the compiler or its linker would otherwise go to the offload linker.
    is_question = not job.line.inputs() and not job.line.links() and not job.line.show
    added = [] if is_question else [*target_flags(targets, job.toolkits), *flags.compile]
    return ["-fopenmp", "--start-no-unused-arguments", *added, "--end-no-unused-arguments"]


def passed_words(line: CommandLine) -> list[str]:
    words = []
    for argument in line.arguments:
        if argument.words() == ["-l", "omptarget"]:
            continue  # clang adds it after libomp, which finds no devices otherwise
        words += ["-Xarch_host"] * argument.option.startswith(HOST_ONLY) + argument.words()
    return words


def compile_each(prefix: str, job: Job) -> None:
    """Compiles each source by a command of its own, and leaves its object in the command line."""
    line = job.line
    if line.has("-o") and not line.links():
        raise Problem("-o names one output, and there is one for each source.")
    for_link = ("", "-o", "-x", "-l", "-L", "-Xlinker", "-rpath", "-shared", "-s")
    options = [
        word
        for each in line.arguments
        if each.option not in for_link and not each.option.startswith("-Wl,")
        for word in each.words()
    ]
    options += [f"--llvm={job.llvm.version}", *(f"--offload={each.name}" for each in job.targets)]
    options += ["--use_fast_math"] * line.fast_math + ["-G"] * line.has_device_debugging
    options += ["--check"] * line.checks
    options += ["-Xcompiler="] * line.is_nvcc + [line.show] * bool(line.show)
    for number, source in enumerate(filter(cuda.is_source, line.inputs())):
        words = ["-x", source.language or "none", str(source.value)]
        if line.links():
            source.value, source.language = job.scratch(f"{number}.o"), ""
            words += ["-c", "-o", source.value]
        if status := os.spawnv(os.P_WAIT, f"{prefix}/bin/{job.name}", [job.name, *options, *words]):
            sys.exit(status)
    line.arguments = [each for each in line.arguments if each.option != "-x"]
    line.is_nvcc = True


def main(prefix: str, name: str, words: list[str]) -> int:
    line = CommandLine(words)
    if line.nvcc.links_devices:  # the program's link does that, so this object is empty
        line = CommandLine(["-c", *EMPTY_SOURCE, "-o", ["a_dlink.o", *line.values("-o")][-1]])
        job = Job(prefix, name, line)
        job.run([job.llvm.clang, *line.words()], is_last=True)
    job = Job(prefix, name, line)
    if cuda.needs_steps(line):
        compile_each(prefix, job)
        if not line.links():
            return 0
    cuda.prepare(job)
    header = sources.header_to_precompile(line)
    if header:
        line.arguments += [Argument("-c"), Argument("--offload-host-only")]
    sources.prepare_inputs(job)
    sources.replace_precompiled(line)

    if "cpu" in job.vendors and line.links():
        sources.unpack_whole_archives(job)

    flags = choose_flags(job)
    linking = link_arguments(job, flags) if line.links() else []
    if line.show == "--show-flags":
        print(*(f"compile={flag}" for flag in compiling_flags(job, flags, job.targets)), sep="\n")
        print(*(f"link={flag}" for flag in linking or flags.link), sep="\n")
        return 0

    def command_for(targets: list[Target]) -> list[str]:
        compiler = job.llvm.clang + "++" * (name.endswith("++") or line.is_nvcc)
        return [compiler, *compiling_flags(job, flags, targets), *passed_words(line), *linking]

    command = command_for(job.targets)
    if dependencies.needs_devices(line):
        job.run(command)
        dependencies.add_devices(job, command_for)
    elif not header and (path := dependencies.list_file(line)):
        return dependencies.compile_and_list(job, command, path)
    else:
        job.run(command, is_last=not header)
    if header and not line.show:
        sources.write_stand_in(line, header)
    return 0
