"""Compares the names in docs/reference/ with those that the headers and the Fortran module define."""

import re
import subprocess
import sys
from pathlib import Path

# Overloaded like public functions, but only the headers call them.
INTERNAL = re.compile(r"ompw_(plan_\w+|move_word|to_extent|bits_of|size_kind|fold_group|arch_\w+)")


def expand(text: str) -> list[str]:
    """The words of a brace form such as ompw_{a,b}_c."""
    braces = re.search(r"\{([^{}]*)\}", text)
    if not braces:
        return [text]
    before, after = text[: braces.start()], text[braces.end() :]
    return [word for part in braces[1].split(",") for word in expand(before + part + after)]


def preprocess(root: Path, header: str, *flags: str) -> str:
    command = ["clang", "-fopenmp", "-E", f"-I{root / 'include'}", *flags]
    return subprocess.check_output([*command, str(root / "include/ompwarp" / header)], text=True)


def main(root: Path) -> int:
    documented = {
        name
        for page in (root / "docs/reference").glob("*.md")
        for span in re.findall(r"`([^`\n]+)`", page.read_text())
        for word in expand(span)
        for name in re.findall(r"\w+", word)
    }
    others = ("-include", "ompwarp/mma.h", "-include", "ompwarp/barrier.h")
    code = preprocess(root, "cuda.h", "-xc++", "-dD", *others)
    macros = preprocess(root, "cuda.h", "-xc", "-dM") + preprocess(root, "hip.h", "-xc", "-dM")
    public = set(re.findall(r"\(\(overloadable\)\)[^(;{]*?\b(ompw_\w+) *\(", code))
    public |= set(re.findall(r'extern "C"[^(;{]*?\b(ompw_\w+)\(', code))
    public |= set(re.findall(r"^#define (?!OMPW_)(\w+) \(?ompw_", macros, re.MULTILINE))
    public = {name for name in public if not INTERNAL.fullmatch(name)}

    library = subprocess.check_output(["ompwarp-cc", "--show-flags"], text=True)
    folder = re.findall(r"^link=-L(.*)", library, re.MULTILINE)[0]
    symbols = subprocess.check_output(["llvm-nm", f"{folder}/libompwarp.a"], text=True)
    module = Path(folder, "fortran/ompwarp.mod").read_text()
    generics = set(re.findall(r"^interface (\w+)$", module, re.MULTILINE))
    public |= generics - {name.lower() for name in documented}
    fortran = "".join(path.read_text() for path in (root / "devicertl/fortran").rglob("*.*"))
    existing = set(re.findall(r"\w+", code + macros + symbols + module + fortran))

    missing = sorted(public - documented)
    stale = sorted(name for name in documented - existing if re.fullmatch(r"ompw_\w*[^_]", name))
    print(f"{len(public)} public names\nnot documented: {missing}\nnot defined: {stale}")
    return 1 if missing or stale or not public else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
