"""Writes the C++ blocks of Markdown pages as one program: gather_examples.py OUTPUT PAGE...

Each block becomes the body of a function that is given a level.
"""

import re
import sys
from pathlib import Path

includes = {"#include <warren/warren.hpp>"}
functions = []
for page in map(Path, sys.argv[2:]):
    text = page.read_text(encoding="utf-8")
    for block in re.finditer(r"^```cpp\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        includes.update(re.findall(r"^#include <.*?>", block[1], re.MULTILINE))
        body = re.sub(r"^#include .*", "", block[1], flags=re.MULTILINE)
        line = text.count("\n", 0, block.start(1)) + 1
        functions.append(
            f"void example{len(functions)}(const warren::Level& level) {{{{\n"
            f'#line {line} "{page.as_posix()}"\n{body}}}}}'
        )
Path(sys.argv[1]).write_text(
    "\n".join([*sorted(includes), *functions, "int main() {}\n"]), encoding="utf-8"
)
