"""`--depfile`, as Make and Ninja read it."""

import os
import subprocess

from tool import WARREN, ToolTest, room


class Depfiles:
    """A subclass gives `rule`, the name and text of a build file, and the `tool` that reads it."""

    def start_build(self, mesh):
        self.write("compile", f"echo >> runs; exec '{WARREN}' compile '{mesh}' -o a.wrn --config a.json --depfile a.d")
        self.write("a.json", "{}")
        self.write("runs", "")
        self.write(*self.rule)
        self.assertTrue(self.rebuilds())

    def rebuilds(self):
        before = self.read("runs")
        subprocess.run([self.tool], cwd=self.folder, capture_output=True, check=True)
        return self.read("runs") != before

    def test_a_change_to_any_file_that_was_read_rebuilds(self):
        inputs = ["my room (2).obj", "the $1#a:b%+,@.mtl", "a.json"]
        self.write(inputs[0], f"mtllib {inputs[1]}\nusemtl stone\n" + room())
        self.write(inputs[1], "newmtl stone\n")
        self.start_build(inputs[0])
        for name in inputs:
            self.assertFalse(self.rebuilds())
            os.utime(self.folder / name, (2**32, 2**32))
            self.assertTrue(self.rebuilds(), name)
            os.utime(self.folder / name, (1, 1))

    def test_adding_a_file_that_was_missing_rebuilds(self):
        self.write("a.obj", "mtllib a.mtl paint/b.mtl\nusemtl stone\n" + room())
        self.start_build("a.obj")
        for name in ["a.mtl", "paint/b.mtl"]:
            self.assertFalse(self.rebuilds())
            # The file is old, as one from an archive is. The clock must have moved on, though.
            while self.folder.stat().st_mtime_ns <= (self.folder / "a.wrn").stat().st_mtime_ns:
                self.write(name, "newmtl stone\n")
                os.rename(self.folder / name.split("/")[0], self.folder / "moved")
                os.rename(self.folder / "moved", self.folder / name.split("/")[0])
            os.utime(self.folder / name, (1, 1))
            self.assertTrue(self.rebuilds(), name)


class Make(Depfiles, ToolTest):
    tool = "make"
    rule = "Makefile", "a.wrn:\n\tsh compile\n-include a.d\n"

    def test_a_name_that_make_would_misread_is_refused(self):
        for name in ["a=b.obj", "a;b.obj", "a|b.obj", "a\tb.obj", "c=d/a.obj"]:
            self.write(name, room())
            told = self.warren("compile", name, "-o", "a.wrn", "--depfile", "a.d", status=1).stderr
            self.assertIn("a depfile cannot name", told)
            self.assertNotIn("a.wrn", self.names())


class Ninja(Depfiles, ToolTest):
    tool = "ninja"
    rule = "build.ninja", "builddir = logs\nrule level\n  command = sh compile\n  depfile = a.d\nbuild a.wrn: level\n"
