"""Runs the real tool in a folder of its own, on meshes written here."""

import json
import math
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

WARREN = os.environ["WARREN"]
OUTWARD_SIDES = [(0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6)]
FAR_WALL, CEILING = 5, 3


def box(low, high, inward=False, without=None, place=lambda x, y, z: (x, y, z)):
    corners = [[(low, high)[i >> axis & 1][axis] for axis in range(3)] for i in range(8)]
    lines = ["v {} {} {}".format(*place(*corner)) for corner in corners]
    for number, side in enumerate(OUTWARD_SIDES):
        if number != without:
            lines.append("f " + " ".join(str(i - 8) for i in side[:: -1 if inward else 1]))
    return "\n".join(lines) + "\n"


def room(without=None):
    return box((0, 0, 0), (4, 3, 5), inward=True, without=without)


def pillar_hall(side):
    text = box((-1, 0, -1), (side, 4, side), inward=True)
    for index in range(side * side):
        row, column, cos, sin = *divmod(index, side), math.cos(index), math.sin(index)
        text += box(
            (-0.1, 0, -0.1),
            (0.1, 4, 0.1),
            place=lambda x, y, z: (row + cos * x + sin * z, y, column + cos * z - sin * x),
        )
    return text


def brush(low, high):
    text = "{\n"
    for axis in range(3):
        for corner, turn in ((low, (1, 2)), (high, (2, 1))):
            steps = [None, *((axis + step) % 3 for step in turn)]
            points = [[x + (i == step) for i, x in enumerate(corner)] for step in steps]
            text += "".join("( {} {} {} ) ".format(*point) for point in points) + "a 0 0 0 1 1\n"
    return text + "}\n"


def corridor(lid_end):
    """From (1000, 2000, 0) to (1512, 2128, 128), with a door across it at x = 1256."""
    low, high = (984, 1984, -16), (1528, 2144, 144)
    walls = [
        brush(low, (1000, 2144, 144)),
        brush((1512, 1984, -16), high),
        brush(low, (1528, 2000, 144)),
        brush((984, 2128, -16), high),
        brush(low, (1528, 2144, 0)),
        brush((984, 1984, 128), (lid_end, 2144, 144)),
    ]
    door = brush((1256, 2000, 0), (1264, 2128, 128))
    return (
        f'{{\n"classname" "worldspawn"\n{"".join(walls)}}}\n'
        f'{{\n"classname" "func_door"\n"targetname" "gate"\n"warren_kind" "door"\n{door}}}\n'
        '{\n"classname" "info_player_start"\n"origin" "1400 2064 24"\n}\n'
    )


class ToolTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.write("room.obj", room())

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.folder / name).read_bytes()

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def warren(self, *arguments, status=0, **options):
        pipes = dict.fromkeys(["stdout", "stderr"], subprocess.PIPE)
        options = {"cwd": self.folder, "encoding": "utf-8", **pipes, **options}
        result = subprocess.run([WARREN, *arguments], **options)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def compile(self, *arguments, status=0, **settings):
        """Compiles to a.wrn, and returns the report. Keywords go into a settings file."""
        self.write("settings.json", json.dumps(settings))
        files = "-o a.wrn --report a.json --config settings.json".split()
        self.warren("compile", *arguments, *files, status=status)
        return json.loads(self.read("a.json"))

    def ask(self, text, status=0):
        answers = self.warren("query", "a.wrn", input=text, status=status).stdout
        return [json.loads(line) for line in answers.splitlines()]

    def start(self, *arguments):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        process = subprocess.Popen([WARREN, *arguments], cwd=self.folder, text=True, **pipes)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process
