"""Compares another build of the tool, whose command is in PORT, with the native one in WARREN."""

import os
import re
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

from tool import FAR_WALL, WARREN, ToolTest, pillar_hall, room

PORT = shlex.split(os.environ["PORT"])
IS_WINDOWS = PORT[-1].endswith(".exe")
SOURCE = Path(__file__).parents[3]


class PortTest(ToolTest):
    def outcome(self, tool, command, outputs, text=""):
        """All that a user can see of a run, but for how long it took."""
        result = subprocess.run([*tool, *shlex.split(command)], cwd=self.folder, input=text.encode(), capture_output=True)
        told = re.sub(rb"(?m)^ *[\d.]+ s  .*\n", b"", result.stderr)
        printed, *files = (re.sub(rb'"seconds": .*', b"", data) for data in [result.stdout, *map(self.read, outputs)])
        return result.returncode, printed, told, files, self.names()

    def assert_same(self, command, *outputs, status=0, text=""):
        native = self.outcome([WARREN], command, outputs, text)
        self.assertEqual(native[0], status, native[2])
        for name in outputs:
            self.write(name, "an old file, which is replaced")
        for theirs, ours in zip(self.outcome(PORT, command, outputs, text), native):
            self.assertTrue(theirs == ours, f"{command}: {str(theirs)[:500]} is not {str(ours)[:500]}")

    def test_each_command_on_a_gltf(self):
        shutil.copy(SOURCE / "samples/level/sample.glb", self.folder)
        self.assert_same("compile sample.glb -o a.wrn --report a.json --depfile a.d", "a.wrn", "a.json", "a.d")
        self.assert_same("info a.wrn --json")
        self.assert_same("export a.wrn -o cells.glb", "cells.glb")
        self.assert_same("plan a.wrn -o plan.svg", "plan.svg")
        queries = "ray 0 1 11 0 1 -50\r\nview 0 1 11 0 1 0 60\nsound 0 1 11 0 1 -9\n\x1a\nlocate 0 1 11\n"
        self.assert_same("query a.wrn", status=1, text=queries)

    def test_a_map_with_its_textures(self):
        shutil.copytree(SOURCE / "trenchbroom/sample", self.folder / "城")
        shutil.move(self.folder / "城/maps/cistern.map", self.folder)
        self.assert_same("compile cistern.map -o a.wrn --mesh a.glb --game-folder 城", "a.wrn", "a.glb")

    def test_an_obj_whose_names_are_not_ascii(self):
        self.write("é b/城.obj", "o Пол\n" + pillar_hall(8))
        self.write("é b/ü.json", '{"rules": [{"object": "Пол", "layers": [3]}, {"object": "無", "kind": "sky"}]}')
        self.assert_same("compile 'é b/城.obj' -o 'é b/城.wrn' --config 'é b/ü.json'", "é b/城.wrn")

    def test_each_way_to_fail(self):
        self.write("leaky.obj", room(without=FAR_WALL))
        self.assert_same("compile leaky.obj -o a.wrn --require-sealed --seed=1,1,1 --leaks a.obj", "a.obj", status=3)
        self.assert_same("compile room.obj -o ./room.obj", status=1)
        self.assert_same("compile gone.obj -o a.wrn", status=1)
        self.assert_same("compile room.obj -o a.wrn --vis some", status=2)
        self.assert_same("compile --help")

    @unittest.skipIf(IS_WINDOWS, "Windows has no such path")
    def test_a_report_to_standard_output(self):
        self.assert_same("compile room.obj -o a.wrn --report /dev/stdout", "a.wrn")

    def test_a_format_that_needs_assimp_is_refused_by_name(self):
        self.write("a.fbx", "anything")
        status, _, told, *_ = self.outcome(PORT, "compile a.fbx -o a.wrn", [])
        self.assertEqual(status, 1)
        self.assertRegex(told, rb"a\.fbx: \.fbx files need Assimp.*export the level as glTF")

    def test_a_compressed_gltf_is_read_or_refused_by_name(self):
        for name in ("draco", "meshopt"):
            shutil.copy(SOURCE / f"tests/fuzz/corpus/gltf/{name}.glb", self.folder)
            command = f"compile {name}.glb -o a.wrn"
            if IS_WINDOWS:
                status, _, told, *_ = self.outcome(PORT, command, [])
                self.assertEqual(status, 1)
                self.assertRegex(told.decode(), f"{name}_.*compression, for which .*npx warren")
            else:
                self.assert_same(command, "a.wrn")


unittest.main()
