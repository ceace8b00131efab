"""Writes the C++ and the C blocks of Markdown pages as examples.cpp and examples.c.

Usage: gather_examples.py OLD_PAGE PAGE...

Each block becomes the body of a function, which in C++ is given a level. Those of OLD_PAGE are only
compiled. The program runs the others on castle.wrn, and fails if one returns before its end.
"""

import re
import sys
from pathlib import Path

OLD_PAGE, *PAGES = map(Path, sys.argv[1:])

CPP = """#include <cstdio>
#include <vector>
#include <warren/warren.hpp>
%(includes)s
// What the manual leaves to the game.
std::vector<std::vector<uint32_t>> ownIndices;
%(functions)s
extern "C" int runC(void);
int main() {
  const auto castle = warren::Level::open("castle.wrn");
  if (!castle) return 1;
  const warren::Level& level = *castle;
  ownIndices.resize(level.info().objects);
  for (uint32_t index = 0; index < 3 * level.info().triangles; ++index)
    ownIndices[level.triangle(index / 3).object].push_back(index);
  int hasEnded;
  %(calls)s
  return runC();
}
"""

C = """#include <stdio.h>
#include <warren/warren.h>
%(includes)s
%(functions)s
int runC(void) {
  int hasEnded;
  %(calls)s
  return 0;
}
"""


def write(language: str, template: str, parameters: str, arguments: str) -> None:
    includes: list[str] = []
    functions: list[str] = []
    calls: list[str] = []
    for page in OLD_PAGE, *PAGES:
        text = page.read_text(encoding="utf-8")
        for block in re.finditer(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
            includes += re.findall(r"^#include <.*?>", block[1], re.MULTILINE)
            body = re.sub(r"^#include .*", "", block[1], flags=re.MULTILINE)
            line = text.count("\n", 0, block.start(1)) + 1
            name = f"example{len(functions)}"
            functions.append(
                f"void {name}({parameters}int* hasEnded) {{{{\n"
                f'#line {line} "{page.as_posix()}"\n{body}}} *hasEnded = 1; }}'
            )
            if page != OLD_PAGE:
                calls.append(
                    f'puts("{page.name}:{line}"); fflush(stdout); hasEnded = 0;'
                    f" {name}({arguments}&hasEnded); if (!hasEnded) return 1;"
                )
    if not calls:
        sys.exit(f"no page has a block of {language}")
    parts = {"includes": includes, "functions": functions, "calls": calls}
    source = template % {key: "\n".join(lines) for key, lines in parts.items()}
    Path(f"examples.{language}").write_text(source, encoding="utf-8")


write("cpp", CPP, "const warren::Level& level, ", "level, ")
write("c", C, "", "")
