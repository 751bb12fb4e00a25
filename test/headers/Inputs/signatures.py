"""Every public function has a literal signature under a comment, and in C takes no site."""

import re
import sys

from headers import INCLUDE, preprocess, report

HEAD = r"^ *(?:template <typename T>\s+)?OMPW_(?:API|ATOMIC_API|CLUSTER_API|HALF_API|EXTERN)\b"
SIGNATURE = re.compile(
    rf"(?P<comment>^ *(?://|/\*).*\n)?{HEAD}(?: __attribute__\(\(\w+\)\))?[^(;]*?"
    r"\b(?P<name>ompw_\w+)\((?P<parameters>[^)]*)\)",
    re.MULTILINE,
)
# Overloaded like public functions, but only the headers call them.
HELPER = re.compile(
    r"ompw_(plan_\w+|move_word|to_extent|bits_of|as_bfloat16|size_kind|fold_group|cpu_\w+)"
)


def public_names() -> set[str]:
    """The functions that the compiler sees, and the targets of the vendors' aliases."""
    others = ("-include", "ompwarp/mma.h", "-include", "ompwarp/barrier.h")
    code = preprocess("c++", "ompwarp/cuda.h", "-dD", *others) + preprocess(
        "c++", "ompwarp/hip.h", "-dM"
    )
    overloaded = r"\(\(overloadable\)\)(?: __attribute__\(\(\w+\)\))?"
    names = re.findall(rf'(?:{overloaded}|extern "C")[^(;{{\n]*?\b(ompw_\w+) *\(', code)
    names += re.findall(r"^#define (?!OMPW_)\w+ \(?(ompw_\w+)", code, re.MULTILINE)
    return {name for name in names if not HELPER.fullmatch(name)}


def main() -> int:
    commented, faults = set(), set()
    for header in INCLUDE.rglob("*.h"):
        text = header.read_text()
        for found in SIGNATURE.finditer(text):
            name = found["name"]
            if found["comment"]:
                commented.add(name)
            if "OMPW_SITE" in found["parameters"] and f"#define {name}(" not in text:
                faults.add(f"{name} has no macro in {header.name} that passes the site in C")
    names = public_names()
    faults |= {f"{name} has no literal signature under a comment" for name in names - commented}
    return report(sorted(faults), len(names), "public names")


if __name__ == "__main__":
    sys.exit(main())
