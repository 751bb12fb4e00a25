"""What --check adds to a compilation (docs/guide/checker.md)."""

from __future__ import annotations

from . import Problem
from .job import Job

SECTION = b"ompw_checked"  # as in ompwarp/abi/check.h


def plugin_flag(job: Job) -> str:
    """Loads the passes, for the host's code and the CPU device's."""
    if job.vendors != {"cpu"}:
        raise Problem("--check runs on the CPU device alone. Use it with --offload=cpu.")
    if "check" not in job.library.plugins:
        raise Problem(
            "--check needs ompwarp's compiler plugins. Unset OMPWARP_NO_PLUGIN, or install "
            f"llvm-{job.llvm.version}-dev and build ompwarp again."
        )
    if any(word.startswith("-fsanitize=") and "address" in word for word in job.line.words()):
        raise Problem(
            "--check and -fsanitize=address each need the heap. Build with one at a time."
        )
    return f"-fpass-plugin={job.library.folder}/check.so"


def warn_of_unchecked(job: Job) -> None:
    """Such kernels would pass in silence."""
    for each in job.inputs:
        is_checked = any(SECTION in bytes(image.code) for image in each.images)
        if each.kernel_targets and not is_checked:
            job.warn(f"the kernels of {each.path} go unchecked. Compile it with --check too.")


def clang_flags(job: Job) -> list[str]:
    """Reports need lines and the names of parameters. The program's own -g comes later, and wins."""
    warn_of_unchecked(job)
    return [plugin_flag(job), "-gline-tables-only", "-fno-discard-value-names"]
