"""Takes nvcc's options, and says what a .cu or .hip file needs beyond C++."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from . import Problem
from .targets import TRIPLES, nearest

NVIDIA = f"-Xopenmp-target={TRIPLES['nvidia']}"
LANGUAGES = {"cu": "cuda", "cuda": "cuda", "hip": "hip"}
SUFFIXES = {".cu": "cuda", ".hip": "hip"}

# Each has a value, after = or as the next word. nvcc takes every name with one dash or two.
ARCHITECTURE = r"arch|gpu-architecture|gencode|generate-code|code|gpu-code"
FOR_COMPILER, FOR_LINKER = r"Xcompiler|compiler-options", r"linker-options"
RENAMED = {"x": "-x", "output-file": "-o", "include-path": "-I", "define-macro": "-D"}
RENAMED |= {"library-path": "-L", "library": "-l", "pre-include": "-include"}
OTHERS = r"std|maxrregcount|fmad"
IGNORED = (
    r"Xptxas|ptxas-options|Xnvlink|Xcudafe|Xfatbin|ccbin|compiler-bindir|cudart|default-stream|rdc"
    r"|relocatable-device-code|threads|ftz|prec-div|prec-sqrt|diag-(?:suppress|warn|error)|keep-dir"
)
VALUED = "|".join((ARCHITECTURE, FOR_COMPILER, FOR_LINKER, *RENAMED, OTHERS, IGNORED))
PLAIN = {
    r"dc|device-c|dw|device-w|compile": ["-c"],
    r"G|device-debug|debug": ["-g"],
    r"lineinfo|generate-line-info": ["-gline-tables-only"],
    r"(expt-)?extended-lambda|expt-relaxed-constexpr|Wno-deprecated-gpu-targets|dlto|keep|restrict"
    r"|res(ource)?-usage|forward-unknown-\w+(-[\w-]+)?|allow-unsupported-compiler|use-local-env"
    r"|extra-device-vectorization|display-error-number|src-in-ptx": [],
}
# clang has these too, with the same meaning.
COMMON = r"-std=.*|-x|--(std|debug|compile|library|library-path|define-macro)(=.*)?"
WARNING_KINDS = r"all-warnings|cross-execution-space-call|reorder|default-stream-launch"


class Translation:
    """The words that clang takes for those of nvcc."""

    def __init__(self, words: list[str]) -> None:
        self.is_nvcc = self.links_devices = False
        self.architectures: list[str] = []
        self.words = list(self.translate(words))

    def translate(self, words: list[str]) -> Iterator[str]:
        rest = iter(enumerate(words, 1))
        for number, word in rest:
            valued = re.fullmatch(rf"--?({VALUED})(?:=(.*))?", word, re.DOTALL)
            plain = [new for old, new in PLAIN.items() if re.fullmatch(f"--?({old})", word)]
            following = words[number] if number < len(words) else ""
            if re.match(r"-X(?!compiler|ptxas|nvlink|cudafe|fatbin)|-mllvm$|-mmlir$", word):
                yield word
                yield from (value for _, value in [next(rest, (0, None))] if value is not None)
            elif valued:
                if valued[2] is None and not next(rest, None):
                    raise Problem(f"{word} needs a value.")
                yield from self.with_value(valued[1], following if valued[2] is None else valued[2])
            elif re.fullmatch(r"--?Werror", word) and re.match(WARNING_KINDS, following):
                next(rest)
            elif re.fullmatch(r"--?(dlink|device-link)", word):
                self.links_devices = True
            else:
                yield from plain[0] if plain else [word]
            self.is_nvcc |= bool(valued or plain) and not re.fullmatch(COMMON, word)

    def with_value(self, name: str, value: str) -> Iterator[str]:
        if re.fullmatch(ARCHITECTURE, name):
            self.architectures += re.findall(r"(?:sm|compute)_(\d+[af]?)", value)
        elif re.fullmatch(FOR_COMPILER, name):
            for word in re.findall(r"-W[la],\S+|[^,\s]+", value.replace('"', " ")):
                yield from ["-Xarch_host", word] if word.startswith("-m") else [word]
        elif re.fullmatch(FOR_LINKER, name):
            yield f"-Wl,{value}"
        elif name in RENAMED:
            yield from (RENAMED[name], value)
        elif name == "std":
            yield f"-std={value}"
        elif name == "maxrregcount":
            yield from (
                NVIDIA,
                "-Xclang=-default-function-attr",
                NVIDIA,
                f"-Xclang=nvvm.maxnreg={value}",
            )
        elif name == "fmad" and value == "false":
            yield from (NVIDIA, "-ffp-contract=off")

    def gpus(self) -> list[str]:
        """Those that were named and that ompwarp has. nvcc's older ones would run on any GPU."""
        return [f"sm_{number}" for number in self.architectures if nearest(f"sm_{number}")]


def dialect_of(path: str, language: str) -> str:
    """cuda, hip, or nothing for another kind of file."""
    return LANGUAGES.get(language, "") if language else SUFFIXES.get(os.path.splitext(path)[1], "")
