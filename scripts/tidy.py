"""Runs clang-tidy over every C and C++ file of the checkout. Usage: tidy.py BUILD-FOLDER

Most of a file's time goes into its headers, so files that have the same flags are pasted together
and linted as one. Pasting, unlike including, keeps the checks that look at the main file alone. Each
finding is then given its true place.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BATCH_SIZE = 24
# From version 21 on it skips the system's headers, which halves its time.
TIDY = ["clang-tidy-22", "--quiet", "--config-file=.clang-tidy"]
BUILD = Path(sys.argv[1]).resolve()

Flags = tuple[str, ...]


def flags_by_file() -> dict[Path, Flags]:
    """The flags of each file that the build compiles, less its compiler, input and output."""
    flags: dict[Path, Flags] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags.setdefault(Path(entry["file"]), tuple(words[1 : words.index("-o")]))
    return flags


def can_share_a_batch(file: Path) -> bool:
    """A program's main() clashes with another's, and so do the kernels of two instruction sets."""
    text = file.read_text()
    return not any(word in text for word in (" main(", "CATCH_CONFIG_MAIN", "kernels.inc"))


def make_batches(files: list[Path], flags: dict[Path, Flags]) -> list[list[Path]]:
    alone: list[list[Path]] = []
    alike: dict[Flags, list[Path]] = defaultdict(list)
    for file in files:
        if file in flags and can_share_a_batch(file):
            alike[flags[file]].append(file)
        else:
            alone.append([file])
    shared = [
        group[first : first + BATCH_SIZE]
        for group in alike.values()
        for first in range(0, len(group), BATCH_SIZE)
    ]
    return sorted(shared, key=len, reverse=True) + alone


def true_place(batch: list[Path], line: int) -> str:
    """The file and the line that a line of a pasted batch came from."""
    for file in batch:
        length = file.read_text().count("\n")
        if line <= length:
            break
        line -= length
    return f"{file}:{line}"


def passes(batch: list[Path], flags: dict[Path, Flags]) -> bool:
    if len(batch) == 1:
        # A file that this build does not compile borrows the flags of its nearest neighbour.
        return subprocess.run([*TIDY, "-p", BUILD, *batch]).returncode == 0
    pasted = BUILD / f"{batch[0].parent.name}-{batch[0].name}"
    pasted.write_text("".join(file.read_text() for file in batch))
    result = subprocess.run([*TIDY, pasted, "--", *flags[batch[0]]], capture_output=True, text=True)
    place = rf"{re.escape(str(pasted))}:(\d+)"
    findings = re.sub(place, lambda found: true_place(batch, int(found[1])), result.stdout)
    print(findings, end="", flush=True)
    return result.returncode == 0


def main() -> int:
    flags = flags_by_file()
    names = subprocess.check_output(["git", "ls-files", "*.cpp", "*.c"], text=True).splitlines()
    files = [Path(name).resolve() for name in names]
    if (jolt := Path("bench/collision/jolt.cpp").resolve()) not in flags:
        print("Jolt was not found, so clang-tidy leaves out its part of the benchmark.")
        files.remove(jolt)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(lambda batch: passes(batch, flags), make_batches(files, flags)))
    return 0 if all(verdicts) else 1


sys.exit(main())
