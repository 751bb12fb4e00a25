"""Every header of a family compiles alone, in C and in C++."""

import sys

from headers import INCLUDE, LANGUAGES, clang, report

FAMILIES = ("thread", "warp", "memory", "collective", "math", "matrix")


def main() -> int:
    folder = INCLUDE / "ompwarp"
    headers = [path for family in FAMILIES for path in sorted((folder / family).glob("*.h"))]
    headers += [folder / name for name in ("types.h", "launch.h", "host.h", "mma.h", "barrier.h")]
    faults = []
    for header in headers:
        source = f"#include <{header.relative_to(INCLUDE)}>\n"
        for language in LANGUAGES:
            result = clang(language, source, "-fsyntax-only", "-Wall", "-Wextra", "-Werror")
            if result.returncode:
                faults.append(f"{header.name} in {language}:\n{result.stderr}")
    return report(faults, len(headers), "headers")


if __name__ == "__main__":
    sys.exit(main())
