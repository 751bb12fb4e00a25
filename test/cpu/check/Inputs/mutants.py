"""Generates kernels without races, takes their barriers and fences away one at a time, and holds
--check to a model of happens-before that shares nothing with it.

Usage: mutants.py SEED KERNELS FOLDER COMPILER [FLAG]...

An original must be silent, and so must a mutant whose barrier was not needed. Every other mutant
must be reported, with pairs of lines that the model has too.
"""

from __future__ import annotations

import random
import re
import subprocess
import sys
from dataclasses import dataclass
from functools import reduce
from operator import or_
from pathlib import Path

ACCESSES = ("read", "write", "add")
SYNCS = {
    "tile": "__syncwarp(0xffU << (t & 24));",
    "warp": "__syncwarp();",
    "barrier": "__syncthreads();",
    "split": "ompw_barrier_wait(&split, ompw_barrier_arrive(&split));",
    "cluster": "ompw_cluster_sync();",
    "grid": "cooperative_groups::this_grid().sync();",
    "fence": "if (t == 0) __threadfence();",
}
# Each block hands on to the next.
HANDOVER = ("barrier", "fence", "signal", "await", "fence", "barrier")
MOST_STATEMENTS = 128


@dataclass(frozen=True)
class Statement:
    kind: str
    array: str = ""
    # Thread t of block b takes element (t ^ flip) / share of the row of block b - back.
    flip: int = 0
    share: int = 1
    back: int = 0
    threads: int = 0  # the first ones take part


def pooled(sets: list[int], width: int) -> list[int]:
    groups = (sets[first : first + width] for first in range(0, len(sets), width))
    return [union for group in groups for union in [reduce(or_, group)] * width]


@dataclass
class Kernel:
    blocks: int
    threads: int
    body: list[Statement]

    @property
    def cluster(self) -> int:
        return 2 - self.blocks % 2

    def element(self, statement: Statement, block: int, thread: int) -> tuple[str, int, int] | None:
        row = block - statement.back
        if thread >= statement.threads or row < 0:
            return None
        return statement.array, row, (thread ^ statement.flip) % self.threads // statement.share

    def races(self, left_out: int = -1) -> set[tuple[int, int]]:
        """The pairs of statements that race. A set of accesses is an integer with a bit for each."""
        count = self.blocks * self.threads
        # What a thread has only seen a flag of is enough for its atomics, as the guide says.
        known, seen = [0] * count, [0] * count
        fenced, flags = [0] * self.blocks, [0] * self.blocks
        made: dict[tuple[str, int, int], list[tuple[int, int]]] = {}
        pairs = set()
        for number, statement in enumerate(self.body):
            kind = "" if number == left_out else statement.kind
            width = {"tile": 8, "warp": 32, "barrier": self.threads, "grid": count}.get(kind, 1)
            known, seen = pooled(known, width), pooled(seen, width)
            halves = {"split": self.threads, "cluster": self.cluster * self.threads}
            known = pooled(known, halves.get(kind, 1))
            for block in range(self.blocks):
                if kind == "fence":
                    known[block * self.threads] |= seen[block * self.threads]
                    fenced[block] = known[block * self.threads]
                elif kind == "signal":
                    flags[block] = fenced[block]
                elif kind == "await" and block > 0:
                    seen[block * self.threads] |= flags[block - 1]
            for rank in range(count) if kind in ACCESSES else ():
                element = self.element(statement, *divmod(rank, self.threads))
                if not element:
                    continue
                before = known[rank] | seen[rank] * (kind == "add")
                for earlier, bit in made.setdefault(element, []):
                    other = self.body[earlier].kind
                    if (kind != other or kind == "write") and not before >> bit & 1:
                        pairs.add((earlier, number))
                made[element].append((number, number * count + rank))
                known[rank] |= 1 << number * count + rank
        return pairs


def random_access(rng: random.Random, threads: int) -> Statement:
    kind, array = rng.choice(("read", "read", "write", "write", "add")), rng.choice(("s", "s", "g"))
    return Statement(
        kind,
        array,
        flip=rng.choice((0, 1, 5, 8, 24, 32, 63)),
        share=1 if kind == "write" else rng.choice((1, 1, 2, 16, 128)),
        back=rng.choice((0, 0, 1, 1, 2)) if array == "g" else 0,
        threads=rng.choice((threads, threads, threads, 40, 1)),
    )


def random_kernel(rng: random.Random) -> Kernel:
    """Each access comes after the weakest of some cures that keeps the kernel free of races."""
    kernel = Kernel(rng.choice((2, 3, 4)), rng.choice((64, 128)), [])
    for _ in range(rng.randint(5, 9)):
        access = random_access(rng, kernel.threads)
        cures = [
            (),
            ("tile",),
            ("warp",),
            ("barrier",),
            ("split",),
            ("cluster",),
            HANDOVER,
            HANDOVER * 2,
        ]
        for cure in [*(each for each in cures if rng.random() < 0.65), ("grid",)]:
            body = [*kernel.body, *map(Statement, cure), access]
            if not Kernel(kernel.blocks, kernel.threads, body).races():
                kernel.body = body
                break
    return kernel


def text_of(kernel: Kernel, number: int) -> str:
    statement = kernel.body[number]
    if statement.kind in SYNCS:
        return f"if (left_out != {number}) {{ {SYNCS[statement.kind]} }}"
    if statement.kind == "signal":
        return f"if (t == 0) atomicExch(&flags[{number} * 4 + b], 1);"
    if statement.kind == "await":
        return f"if (t == 0 && b > 0) while (!atomicAdd(&flags[{number - 1} * 4 + b - 1], 0)) {{}}"
    index = f"(t ^ {statement.flip}) % {kernel.threads} / {statement.share}"
    row = f"(b - {statement.back}) * {kernel.threads} + " * (statement.array == "g")
    element = f"{statement.array}[{row}{index}]"
    access = {
        "read": f"sum += {element};",
        "write": f"{element} = {(number + 1) << 20} + (b << 18) + t * 1024;",
        "add": f"atomicAdd(&{element}, 1);",
    }[statement.kind]
    return f"if (t < {statement.threads} && b >= {statement.back}) {access}"


def write_program(kernels: list[Kernel], path: Path) -> list[int]:
    """Returns the line of each kernel's first statement."""
    lines, starts = ["#include <cooperative_groups.h>", "#include <ompwarp/barrier.h>"], []
    for index, kernel in enumerate(kernels):
        lines += [
            f"__global__ void kernel{index}(int *g, int *flags, unsigned *sums, int left_out) {{",
            f"  OMPW_CLUSTER_DIMS({kernel.cluster}, 1, 1);",
            "  __shared__ int s[128];",
            "  __shared__ ompw_barrier split;",
            "  if (threadIdx.x == 0) ompw_barrier_init(&split, blockDim.x);",
            "  int t = threadIdx.x, b = blockIdx.x;",
            "  unsigned sum = s[t] = 0;",
            "  __syncthreads();",
        ]
        starts.append(len(lines) + 1)
        lines += [f"  {text_of(kernel, number)}" for number in range(len(kernel.body))]
        lines += ["  (void)g, (void)flags, (void)left_out, sums[b * 128 + t] = sum;", "}"]
    launches = "".join(
        f"  if (atoi(argv[1]) == {index})\n    status = cudaLaunchCooperativeKernel("
        f"(void *)kernel{index}, {kernel.blocks}, {kernel.threads}, arguments);\n"
        for index, kernel in enumerate(kernels)
    )
    main = f"""int main(int, char **argv) {{
  int *all, left_out = atoi(argv[2]);
  cudaMalloc(&all, 3 * {4 * MOST_STATEMENTS} * sizeof(int));
  cudaMemset(all, 0, 3 * {4 * MOST_STATEMENTS} * sizeof(int));
  int *flags = all + {4 * MOST_STATEMENTS}, *sums = flags + {4 * MOST_STATEMENTS};
  void *arguments[] = {{&all, &flags, &sums, &left_out}};
  cudaError_t status = cudaErrorInvalidValue;
{launches}  return status != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess ? 2 : 0;
}}
"""
    path.write_text("\n".join([*lines, main]))
    return starts


def main() -> int:
    seed, count, folder, *compiler = sys.argv[1:]
    rng = random.Random(int(seed))
    kernels = [random_kernel(rng) for _ in range(int(count))]
    source, program = Path(folder, "mutants.cu"), Path(folder, "mutants")
    source.parent.mkdir(parents=True, exist_ok=True)
    starts = write_program(kernels, source)
    subprocess.run([*compiler, str(source), "-o", str(program)], check=True)

    def judge(case: tuple[int, int]) -> str:
        index, left_out = case
        races = kernels[index].races(left_out)
        command = [str(program), str(index), str(left_out)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        reported = {
            tuple(sorted(int(line) - starts[index] for line in pair))
            for pair in re.findall(
                r"mutants.cu:(\d+).*: race: .*mutants.cu:(\d+) by", result.stderr
            )
        }
        if result.returncode != bool(races) or bool(reported) != bool(races) or reported - races:
            print(f"{' '.join(command)}: the model has {sorted(races)}\n{result.stderr}")
            return "WRONG"
        return "found" if races else "silent originals" if left_out < 0 else "silent, not needed"

    cases = [
        (index, number)
        for index, kernel in enumerate(kernels)
        for number in range(-1, len(kernel.body))
        if number < 0 or kernel.body[number].kind in SYNCS
    ]
    verdicts = list(map(judge, cases))
    print(", ".join(f"{verdicts.count(each)} {each}" for each in sorted(set(verdicts))))
    found = {
        kernels[index].body[number].kind
        for (index, number), verdict in zip(cases, verdicts, strict=True)
        if verdict == "found"
    }
    print("kinds found:", *sorted(found))
    return "WRONG" in verdicts


if __name__ == "__main__":
    sys.exit(main())
