#!/usr/bin/env python3
"""Prints a program with the kernels of some seeds."""

from __future__ import annotations

import argparse

import c_writer
import fortran_writer
from constructs import generate


def add_selection(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int, nargs="?", default=1, help="how many seeds (default: 1)")
    parser.add_argument("--fortran", action="store_true", help="write Fortran, and not C")
    parser.add_argument(
        "--without",
        type=lambda text: frozenset(text.split(",")),
        default=frozenset(),
        metavar="FEATURE,...",
    )


def program(seeds: range, options: argparse.Namespace) -> str:
    writer = fortran_writer if options.fortran else c_writer
    without = options.without | (fortran_writer.WITHOUT if options.fortran else frozenset())
    return str(writer.program_text([generate(seed, without) for seed in seeds]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add_selection(parser)
    options = parser.parse_args()
    print(program(range(options.first, options.first + options.count), options), end="")
