"""One call of a wrapper: its library, its targets, and the commands that it runs."""

from __future__ import annotations

import atexit
import os
import shlex
import sys

from . import Problem, library, targets, toolkits, write_text
from .arguments import Argument, CommandLine
from .objects import DeviceCode
from .targets import Target

USAGE = """Usage: {name} [--offload=ARCH[,ARCH...]] [--llvm=N] [--show] [compiler arguments...]

  --offload=ARCH  {nvidia}
                  {amd}
                  cpu, native (this machine's GPUs), or a GPU akin to one of those
                  (default: what the objects of a link were built for, else native, else cpu)
  --llvm=N        which installed LLVM to use (default: the first that ompwarp was built for)
  --use_fast_math as nvcc's option: faster and less exact float functions, on NVIDIA only
  --show          print the command instead of running it
  --show-flags    print the added flags for a build system, as compile=FLAG and link=FLAG lines

A .cu or .hip file is built as CUDA or HIP, and nvcc's common options work.
Other arguments go to the compiler. ompwarp-info lists what this machine can build and run."""
LONGEST_COMMAND = 100_000


def linked_file(line: CommandLine, argument: Argument) -> str:
    """The file that an argument gives to the linker, if it can be told."""
    name = str(argument.value)
    if argument.option != "-l":
        return "" if argument.option or argument.language else name
    # The first folder that has it counts, and there a shared library before an archive.
    names = [name[1:]] if name.startswith(":") else [f"lib{name}.so", f"lib{name}.a"]
    paths = (f"{folder}/{each}" for folder in line.values("-L") for each in names)
    return next(filter(os.path.exists, paths), "")


def bases(names: set[str]) -> set[str]:
    return {name.partition(":")[0] for name in names}


class Job:
    def __init__(self, prefix: str, name: str, line: CommandLine) -> None:
        if line.show == "--help":
            by_vendor = {
                vendor: " ".join(each for each in targets.ROWS if targets.vendor_of(each) == vendor)
                for vendor in targets.TRIPLES
            }
            print(USAGE.format(name=name, **by_vendor))
            sys.exit(0)
        self.name, self.line, self.scratch_folder = name, line, ""
        self.library = library.choose(prefix, line.llvm)
        self.llvm = self.library.llvm
        files = [linked_file(line, argument) for argument in line.arguments] if line.links() else []
        self.inputs = [DeviceCode(file) for file in files if not file.endswith("libompwarp.a")]
        self.targets = self.choose_targets()
        for target in self.targets:
            target.check(self.llvm.version)
        self.vendors = {target.vendor for target in self.targets}
        self.toolkits = toolkits.find(self.llvm, self.targets)

    def named_targets(self) -> list[Target]:
        named = targets.parse(self.line.target_names, self.llvm.folder)
        for vendor in dict.fromkeys(self.line.vendors):
            if any(target.vendor == vendor for target in named):
                continue
            # A triple alone leaves the GPU to the objects, or to the machine.
            known = sorted({target for each in self.inputs for target in each.kernel_targets})
            names = [*(known or targets.local_gpus(self.llvm.folder)), "cpu"]
            own = [
                Target(name) for name in dict.fromkeys(names) if targets.vendor_of(name) == vendor
            ]
            if not own:
                raise Problem(
                    f"-fopenmp-targets={targets.TRIPLES[vendor]} names no GPU, and this machine has "
                    "none of that kind. Add one, as in --offload-arch=sm_90 or gfx90a."
                )
            named += own
        return named

    def choose_targets(self) -> list[Target]:
        with_kernels = [each for each in self.inputs if each.kernel_targets]
        chosen = self.named_targets()
        if not chosen:
            names = [*self.line.nvcc.gpus(), *targets.local_gpus(self.llvm.folder)] or ["cpu"]
            if with_kernels:
                common = set.intersection(*(each.kernel_targets for each in with_kernels))
                names = sorted(
                    common.intersection(names) or common or with_kernels[0].kernel_targets
                )
            chosen = [Target(name) for name in dict.fromkeys(names)]

        whole = {target.base for target in chosen}
        for each in with_kernels:
            lacking = sorted(whole - bases(each.kernel_targets))
            whole.difference_update(lacking)
            message = (
                f"{each.path} has kernels for {','.join(sorted(each.kernel_targets))} and none for "
                f"{','.join(lacking)}. Compile and link all files with the same --offload."
            )
            if not whole:
                raise Problem(message)
            if lacking:
                self.warn(message)

        # clang links all code of an object, and needs the flags for it.
        carried = {
            image.target for each in self.inputs if not each.is_archive for image in each.images
        }
        named = {target.base for target in chosen}
        return chosen + [Target(name) for name in sorted(carried) if not bases({name}) & named]

    def warn(self, message: str) -> None:
        print(f"{self.name}: warning: {message}", file=sys.stderr)

    def scratch(self, name: str) -> str:
        """A path in a folder that goes when the wrapper ends."""
        if not self.scratch_folder:
            import shutil
            import tempfile

            self.scratch_folder = tempfile.mkdtemp(prefix="ompwarp-")
            if not self.line.show:  # printed commands may be run later
                atexit.register(shutil.rmtree, self.scratch_folder)
        return os.path.join(self.scratch_folder, name)

    def shortened(self, command: list[str]) -> list[str]:
        """The command, with its arguments in a response file if they are too long."""
        if sum(map(len, command)) <= LONGEST_COMMAND:
            return command
        quoted = (word.replace("\\", "\\\\").replace('"', '\\"') for word in command[1:])
        write_text(self.scratch("arguments"), "".join(f'"{word}"\n' for word in quoted))
        return [command[0], f"@{self.scratch('arguments')}"]

    def run(self, command: list[str], is_last: bool = False) -> None:
        """Runs or shows a command. If it fails, the wrapper ends with its status."""
        if self.line.show:
            print(shlex.join(command))
            return
        command = self.shortened(command)
        if is_last and not self.scratch_folder:
            os.execv(command[0], command)
        if status := os.spawnv(os.P_WAIT, command[0], command):
            sys.exit(status)
