"""The library exports what the public headers declare, and no more.

Usage: exports_test.py LIBRARY INCLUDE_FOLDER OBJDUMP
"""

import json
import re
import subprocess
import sys
import unittest
from pathlib import Path

LIBRARY, INCLUDE, OBJDUMP = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
SCOPES = {"NamespaceDecl", "CXXRecordDecl"}
FUNCTIONS = {"FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXDestructorDecl",
             "CXXConversionDecl"}
MADE_BY_THE_COMPILER = {"isImplicit", "explicitlyDefaulted", "explicitlyDeleted"}


def run(*command, text=""):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def signatures(symbols):
    """Demangled, with Windows' size_t spelled as Linux's."""
    names = run("c++filt", text="\n".join(symbols))
    return set(names.replace("long long", "long").replace("ull>", "ul>").splitlines())


def exported():
    if LIBRARY.suffix == ".dll":
        table = run(OBJDUMP, "-p", LIBRARY).split("[Ordinal/Name Pointer] Table")[1]
        lines = table.split("\n\n")[0].splitlines()
        return signatures(line.split()[-1] for line in lines if re.match(r"\s*\[", line))
    return signatures(run("nm", "--dynamic", "--defined-only", "--just-symbols", LIBRARY).split())


def needing_a_definition(node):
    """The symbols of the public functions under a node of Clang's syntax tree that have no body."""
    children = node.get("inner", [])
    if node["kind"] in FUNCTIONS:
        has_body = any(child.get("kind") == "CompoundStmt" for child in children)
        if not has_body and MADE_BY_THE_COMPILER.isdisjoint(node):
            yield node["mangledName"]
    elif node["kind"] in SCOPES:
        is_public = node.get("tagUsed") != "class"
        for child in children:
            if child["kind"] == "AccessSpecDecl":
                is_public = child["access"] == "public"
            elif is_public:
                yield from needing_a_definition(child)


def declared():
    """As Clang reads the headers, paying no heed to WARREN_API."""
    source = "".join(f'#include "{header}"\n' for header in INCLUDE.glob("warren/**/*.h*"))
    dump = run("clang++", "-std=c++20", "-fsyntax-only", "-I", INCLUDE, "-x", "c++", "-",
               "-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=warren", text=source)
    trees = json.loads("[" + dump.replace("\n}\n{", "\n},{") + "]")
    return signatures(symbol for tree in trees for symbol in needing_a_definition(tree))


class ExportsTest(unittest.TestCase):
    def test_the_exports_are_the_public_functions(self):
        exports, public = exported(), declared()
        self.assertLessEqual({"warrenOpenLevel", "warren::Level::open(char const*)"}, public)
        self.assertEqual(public - exports, set(), "these lack WARREN_API")
        self.assertEqual(exports - public, set(), "these are not public")
        print(len(exports), "functions are exported")

    @unittest.skipIf(LIBRARY.suffix == ".dll", "a DLL has no soname")
    def test_the_soname_has_the_major_and_minor_version(self):
        soname = re.search(r"SONAME\s+(\S+)", run(OBJDUMP, "-p", LIBRARY))[1]
        self.assertRegex(soname, r"^libwarren_runtime\.so\.\d+\.\d+$")
        self.assertEqual(LIBRARY.with_name(soname).resolve(), LIBRARY.resolve())


unittest.main(argv=sys.argv[:1])
