"""Splits a compiler's command line into the wrapper's own options and the rest."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator

from . import Problem, read_text, toolkits
from .nvcc import Translation
from .targets import TRIPLES, vendor_of

# The options whose value may be the next word. The short ones may also have it attached.
SHORT_OPTIONS = ("-o", "-x", "-l", "-L", "-J")
VALUED_OPTIONS = {
    *SHORT_OPTIONS,
    *("-I", "-D", "-U", "-B", "-T", "-e", "-u", "-z", "-MF", "-MT", "-MQ", "-MJ", "-rpath"),
    *("-include", "-include-pch", "-imacros", "-isystem", "-iquote", "-idirafter", "-isysroot"),
    *("-mllvm", "-mmlir", "-target", "--sysroot", "--param", "--config", "-dumpdir"),
    *("-module-dir", "-fintrinsic-modules-path"),
}
VARIABLES = {
    "--cuda-path": toolkits.CUDA_VARIABLE,
    "--rocm-device-lib-path": toolkits.ROCM_VARIABLE,
}
BEFORE_CODE = ("-E", "-M", "-MM", "-fsyntax-only")
BEFORE_LINK = (*BEFORE_CODE, "-c", "-S", "--offload-device-only")
MOST_NESTED_FILES = 64


class Argument:
    """An option with its value, if it has one, or an input with the language that -x gave it."""

    def __init__(self, option: str, value: str | None = None, language: str = "") -> None:
        self.option, self.value, self.language = option, value, language

    def words(self) -> list[str]:
        if self.value is None:
            return [self.option]
        return [self.option, self.value] if self.option else [self.value]


def expand_files(words: list[str], depth: int = 0) -> Iterator[str]:
    for word in words:
        if not word.startswith("@") or not os.path.exists(word[1:]):
            yield word
            continue
        if depth == MOST_NESTED_FILES:
            raise Problem(f"the response file {word[1:]} names itself. Remove that line.")
        try:
            inside = shlex.split(read_text(word[1:]))
        except ValueError as error:
            raise Problem(f"the response file {word[1:]} is cut short: {error}.") from None
        yield from expand_files(inside, depth + 1)


def split(words: Iterator[str]) -> Iterator[Argument]:
    language = ""
    for word in words:
        if word in VALUED_OPTIONS or word.startswith("-X"):
            argument = Argument(word, next(words, None))
            if argument.value is None:
                raise Problem(f"{word} needs a value.")
        elif word.startswith(SHORT_OPTIONS) and not word.startswith(("-offload", "-objc")):
            argument = Argument(word[:2], word[2:])
        elif word.startswith(("-MF", "-I")):
            length = len("-MF" if word.startswith("-MF") else "-I")
            argument = Argument(word[:length], word[length:])
        elif word == "-" or not word.startswith("-"):
            argument = Argument("", word, language)
        else:
            argument = Argument(word)
        if argument.option == "-x":
            language = "" if argument.value == "none" else str(argument.value)
        yield argument


class CommandLine:
    def __init__(self, words: list[str]) -> None:
        self.arguments: list[Argument] = []  # the compiler's
        self.llvm = self.show = ""
        self.checks = False
        self.target_names: list[str] = []
        self.vendors: list[str] = []  # that -fopenmp-targets asks for
        self.fast_math = False
        expanded = list(expand_files(words))
        self.has_device_debugging = "-G" in expanded
        self.optimises_devices = False  # whatever the level of the host
        self.nvcc = Translation(expanded)
        self.is_nvcc = self.nvcc.is_nvcc
        for argument in split(iter(self.nvcc.words)):
            if not self.take(argument):
                self.arguments.append(argument)

    def take(self, argument: Argument) -> bool:
        """Notes an option of the wrapper's, or one of clang's that names targets."""
        name, _, value = argument.option.partition("=")
        if name == "-Xopenmp-target":
            inner, _, architectures = str(argument.value).partition("=")
            vendor = vendor_of(value.lower())
            if inner in ("-march", "--offload-arch") and vendor != "cpu":
                self.target_names += architectures.split(",")
                return True
            argument.option = f"{name}={TRIPLES[vendor]}" if vendor else argument.option
            return False
        if name in ("--llvm", "--offload") and not value:
            raise Problem(f"{name} needs a value, as in --llvm=22 or --offload=sm_90,cpu.")
        if name in ("--show", "--show-flags", "--help"):
            self.show = name
        elif name in ("--use_fast_math", "-use_fast_math"):
            self.fast_math = True
        elif name == "--check":
            self.checks = True
        elif name == "--llvm":
            self.llvm = value
        elif name in ("--offload", "--offload-arch"):
            self.target_names += value.split(",")
        elif name in ("-fopenmp-targets", "--offload-targets"):
            for triple in filter(None, value.lower().split(",")):
                if not vendor_of(triple):
                    raise Problem(f"unknown target '{triple}'. Use {', '.join(TRIPLES.values())}.")
                self.vendors.append(vendor_of(triple))
        elif name in VARIABLES:
            os.environ[VARIABLES[name]] = value
        else:
            return False
        return True

    def has(self, *options: str) -> bool:
        return any(argument.option in options for argument in self.arguments)

    def values(self, option: str) -> list[str]:
        return [str(argument.value) for argument in self.arguments if argument.option == option]

    def last(self, beginning: str, default: str) -> str:
        """The rest of the last option that has this beginning."""
        found = [each.option for each in self.arguments if each.option.startswith(beginning)]
        return found[-1][len(beginning) :] if found else default

    def inputs(self) -> list[Argument]:
        return [argument for argument in self.arguments if not argument.option]

    def links(self) -> bool:
        return not self.has(*BEFORE_LINK) and bool(self.inputs() or self.show or self.has("-l"))

    def words(self) -> list[str]:
        return [word for argument in self.arguments for word in argument.words()]
