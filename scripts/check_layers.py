"""Checks that each layer includes only what lies below it. docs/contributing.md has the layers."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# These public headers hold plain values, with no library behind them.
VALUES = r"warren/(geometry/|api\.h|hit\.hpp|result\.hpp|source\.hpp|surface\.hpp)"
RUNTIME_API = r"warren/(?!compiler/)"
CORE = r"compiler/(compile\.cpp|stages/|support/(?!text|json))|warren/compiler/(?!import)"

# The first pattern that matches a file gives the layer, and the project headers that it may include.
LAYERS = [
    (r"formats/", r"formats/"),
    (VALUES, VALUES),
    (r"common/", rf"formats/|common/|{VALUES}"),
    (RUNTIME_API, RUNTIME_API),
    (r"runtime/", rf"formats/|common/|runtime/|{RUNTIME_API}"),
    (CORE, rf"formats/|common/|{RUNTIME_API}|{CORE}"),
    (r"compiler/|warren/compiler/", r"formats/|common/|compiler/|warren/"),
]
# Each pattern of text is allowed only in the files that match the second.
RESERVED = [
    (r"#include <(tbb/|thread>|future>)", r"compiler/(support/parallel_|cli/watch)", "threading"),
    (r"#include <(assimp|draco|meshoptimizer|stb_)", r"compiler/import/", "an importer's library"),
    (r"\bLevelData\b", r"runtime/|warren/(level|collision)\.hpp", "the runtime's private data"),
    (r"\bLevelData \w+ *[;={]|<LevelData>\(", r"runtime/level/open\.cpp", "making a LevelData"),
]


def stages_in_order() -> list[str]:
    """The loop that divides space is a function of its own, which is read where it is called."""
    loop, stages = Path("compiler/compile.cpp").read_text().split("Compilation runStages(")
    return re.findall(r'progress\.run\(\s*"(\w+)"', stages.replace("divideAndFill(", loop))


STAGES = stages_in_order()


def stage_of(name: str) -> int | None:
    """The place in the compile of the stage whose folder holds a file, if any does."""
    folder = re.match(r"compiler/stages/(\w+)/", name)
    return STAGES.index(folder[1]) if folder else None


def includes_of(file: Path) -> list[str]:
    """The project's own headers, which are all named from the root or from an include folder."""
    return re.findall(r'^#include "(\w+/.*)"', file.read_text(), re.MULTILINE)


def stages_reached(header: str) -> Iterator[int]:
    """A header that lies in no stage's folder reaches those of the headers that it includes."""
    if (stage := stage_of(header)) is not None:
        yield stage
    elif header.startswith(("compiler/stages/", "compiler/support/")):
        for included in includes_of(Path(header)):
            yield from stages_reached(included)


def faults_of(file: Path) -> Iterator[str]:
    name = re.sub(r"^\w+/include/", "", file.as_posix())
    allowed = next(may_include for layer, may_include in LAYERS if re.match(layer, name))
    stage = stage_of(name)
    for header in includes_of(file):
        if not re.match(allowed, header):
            yield f"{header} is not in a layer below it"
        if stage is not None and any(other > stage for other in stages_reached(header)):
            yield f"{header} belongs to a later stage"
    for text, owners, what in RESERVED:
        if re.search(text, file.read_text()) and not re.match(owners, name):
            yield f"{what} has no place here"


def main() -> int:
    command = ["git", "ls-files", "formats", "common", "runtime", "compiler"]
    files = map(Path, subprocess.check_output(command, text=True).splitlines())
    sources = [file for file in files if file.suffix in (".cpp", ".hpp", ".h", ".inc")]
    faults = [f"{file}: {fault}" for file in sources for fault in faults_of(file)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


sys.exit(main())
