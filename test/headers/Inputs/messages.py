"""Each wrong call gets one short error, in C and in C++."""

import re
import sys

from headers import LANGUAGES, clang, report

MOST_LINES = 25
START = """#include <ompwarp/cuda.h>
#include <ompwarp/mma.h>
typedef struct { int x[3]; } record;
void use(short *s, int *i, const long *c, float *f, half h, long double l, record r, int same,
         ompw_lane_group g, ompw_block_group b, ompw_grid_group grid,
         ompw_mma_a_16x16x16_f16 *left, ompw_mma_b_32x8x16_f16 *right, ompw_mma_c_16x16x16_f32 *sums) {
"""
ADDRESS = "it takes the address of"
NUMBER = "it takes a 32- or 64-bit integer, a float or a double"
CALLS = {
    "atomicAdd(s, 1)": ADDRESS,
    "atomicAdd_block(c, 1)": ADDRESS,
    "atomicAdd(i)": ADDRESS,
    "unsafeAtomicAdd(i, 1)": f"{ADDRESS} a float or a double",
    "atomicSub_system(s, 1)": ADDRESS,
    "atomicInc(i, 1U)": f"{ADDRESS} an unsigned",
    "atomicMax(&h, h)": ADDRESS,
    "atomicOr(f, 1)": f"{ADDRESS} a 32- or 64-bit integer$",
    "atomicExch(&r, r)": ADDRESS,
    "atomicCAS(s, 0, 1)": "or of an unsigned short",
    "ompw_atomic_load(s, OMPW_ACQUIRE, OMPW_SCOPE_DEVICE)": ADDRESS,
    "ompw_warp_atomic(s, 1, OMPW_OP_ADD)": ADDRESS,
    "ompw_block_atomic(s, 1, OMPW_OP_ADD)": ADDRESS,
    "__match_any_sync(1, h)": NUMBER,
    "__match_all_sync(1, r, &same)": NUMBER,
    "ompw_match_any(i)": NUMBER,
    "ompw_reduce_sync(1, l, OMPW_OP_ADD)": NUMBER,
    "ompw_warp_reduce(h, OMPW_OP_ADD)": NUMBER,
    "ompw_block_inclusive_scan(r, OMPW_OP_ADD)": NUMBER,
    "ompw_block_broadcast(h, 0)": NUMBER,
    "ompw_group_reduce(b, h, OMPW_OP_ADD)": "and a 32- or 64-bit integer",
    "ompw_group_exclusive_scan(grid, 1, OMPW_OP_ADD)": "a block or a group of lanes",
    "ompw_group_match_any(g, l)": "it takes a group of lanes",
    "min(r, r)": "it takes two integers",
    "ompw_max(i, i)": "it takes two integers",
    "__dp4a(r, r, 0)": "it takes three ints",
    "__ldg(&r)": "takes 1, 2, 4, 8 or 16 bytes",
    "__stcg(&r, r)": "takes 1, 2, 4, 8 or 16 bytes",
    "ompw_mma_load(left, f, 16, OMPW_ROW_MAJOR)": "the element type of its fragment",
    "ompw_mma_store(&h, left, 16, OMPW_ROW_MAJOR)": "only a fragment of sums",
    "ompw_mma_sync(sums, left, right, sums)": "all of one shape",
    # The compiler's own message is short where there are few overloads.
    "__reduce_add_sync(1, *f)": "ambiguous",
    "__hsub(r, r)": "no matching function",
    "hexp(*f)": "ambiguous",
}


def main() -> int:
    source = START + "".join(f"  {call};\n" for call in CALLS) + "}\n"
    faults = []
    for language in LANGUAGES:
        output = clang(language, source, "-fsyntax-only", "-ferror-limit=0").stderr
        messages = re.split(r"^(?=\S+ (?:error|warning): )", output, flags=re.MULTILINE)
        for line, (call, expected) in enumerate(CALLS.items(), START.count("\n") + 1):
            own = [message for message in messages if f"<stdin>:{line}:" in message]
            is_short = len(own) == 1 and own[0].count("\n") <= MOST_LINES
            if not is_short or not re.search(expected, own[0].splitlines()[0]):
                faults.append(f"{call} in {language}:\n{''.join(own)}")
    return report(faults, len(CALLS), "wrong calls")


if __name__ == "__main__":
    sys.exit(main())
