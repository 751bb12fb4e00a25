"""Inputs that clang would hand to the devices wrongly."""

from __future__ import annotations

import os
import re
import sys

from . import Problem, read_text, write_text
from .arguments import BEFORE_CODE, Argument, CommandLine
from .job import Job, linked_file
from .objects import load, members

HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".H")
# Each side needs a precompiled header of its own. So the file that the wrapper writes in the place
# of one only includes the header.
STAND_IN = "// Stands in for a precompiled header, which could serve only the host.\n"


def check_input(argument: Argument) -> None:
    path = str(argument.value)
    is_preprocessed = argument.language.endswith("cpp-output") or (
        not argument.language and path.endswith((".i", ".ii"))
    )
    if is_preprocessed and re.search(r"pragma\s+omp\s+(declare\s+)?target", read_text(path)):
        raise Problem(
            f"{path} was preprocessed for the host, so the devices would get the host's code. "
            "Compile the source itself; with ccache, leave run_second_cpp on."
        )


def prepare_inputs(job: Job) -> None:
    line = job.line
    for argument in line.inputs():
        if argument.value == "-" and not line.has(*BEFORE_CODE) and not line.show:
            # Under this name, the outputs get the names that they would have had.
            argument.value = job.scratch("-")
            with open(argument.value, "wb") as copy:
                source = sys.stdin.buffer.read().replace(b"\xef\xbb\xbf", b"", 1)
                copy.write(b'#line 1 "<stdin>"\n' + source)
            line.arguments.insert(0, Argument("-iquote", "."))
        if argument.value != "-":
            check_input(argument)


def unpack_whole_archives(job: Job) -> None:
    """The CPU device's link would get their code for the host too."""
    archives = {each.path for each in job.inputs if each.is_archive and each.images}
    arguments: list[Argument] = []
    is_whole = False
    for argument in job.line.arguments:
        for word in ",".join(argument.words()).split(","):
            if word in ("--whole-archive", "--no-whole-archive", "--pop-state"):
                is_whole = word == "--whole-archive"
        path = linked_file(job.line, argument)
        if not is_whole or path not in archives:
            arguments.append(argument)
            continue
        for member in members(path, load(path)):
            if bytes(member[:4]) == b"\x7fELF":
                arguments.append(Argument("", job.scratch(f"member{len(arguments)}.o")))
                with open(str(arguments[-1].value), "wb") as file:
                    file.write(member)
    job.line.arguments = arguments


def header_to_precompile(line: CommandLine) -> str:
    for argument in [] if line.has(*BEFORE_CODE) else line.inputs():
        path = str(argument.value)
        if argument.language.endswith("-header") or (
            not argument.language and path.endswith(HEADER_SUFFIXES)
        ):
            return path
    return ""


def write_stand_in(line: CommandLine, header: str) -> None:
    output = [f"{header}.pch", *line.values("-o")][-1]
    write_text(output, f'{STAND_IN}#include "{os.path.abspath(header)}"\n')


def include_text(path: str) -> list[Argument]:
    """Without -Xclang, the driver would take a precompiled header that lies beside the file."""
    return [Argument("-Xclang", "-include"), Argument("-Xclang", path)]


def replace_precompiled(line: CommandLine) -> None:
    arguments, line.arguments = iter(line.arguments), []
    for argument in arguments:
        option, path = argument.option, str(argument.value)
        if (option, path) == ("-Xclang", "-include-pch"):
            option, path = path, str(next(arguments, argument).value)
        if option == "-include-pch":
            if not read_text(path).startswith(STAND_IN):
                raise Problem(
                    f"{path} serves only the host. Precompile its header with this wrapper."
                )
            line.arguments += include_text(path)
        elif option == "-include" and any(os.path.exists(path + end) for end in (".pch", ".gch")):
            line.arguments += include_text(path)
        else:
            line.arguments.append(argument)
