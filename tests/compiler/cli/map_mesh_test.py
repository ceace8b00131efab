"""The textured mesh of a map."""

import math
import zipfile

from game_files import PALETTE, Glb, first_pixel, pak, tga, wad
from tool import ToolTest, brush, corridor


def with_block(texture, keys="", classname="func_wall"):
    """The corridor, with a block of 32 units each way on its floor."""
    block = brush((1024, 2048, 0), (1056, 2080, 32)).replace(" a ", f" {texture} ")
    text = corridor(lid_end=1528).replace("{\n", '{\n"wad" "C:\\\\mine\\\\a.wad"\n', 1)
    return text + f'{{\n"classname" "{classname}"\n{keys}\n{block}}}\n'


class MapMeshTest(ToolTest):
    def put(self, name, data):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(data)

    def mesh(self, text, *flags):
        self.write("maps/a.map", text)
        self.report = self.compile("maps/a.map", "--mesh", "a.glb", "--require-sealed", *flags)
        return Glb(self.read("a.glb"))

    def test_it_has_the_triangles_of_the_level_and_none_in_the_void(self):
        glb = self.mesh(corridor(lid_end=1528))
        triangles = list(glb.triangles())
        self.assertEqual(len(triangles), self.report["triangles"])
        inside, door = 2 * (16 * 4 + 16 * 4 + 4 * 4), 2 * (4 * 4 + 2 * 4 * 0.25)
        self.assertAlmostEqual(self.report["area"], inside + door, delta=1e-3)
        node = glb.named("nodes", "func_door:gate")
        self.assertEqual(node["translation"], self.report["parts"][0]["pivot"])
        self.assertEqual(node["extras"]["targetname"], "gate")
        for x, y, z in (corner for triangle in triangles for corner in triangle):
            self.assertTrue(1000 <= 32 * x <= 1512 and 0 <= y <= 4 and 2000 <= -32 * z <= 2128)

    def test_a_face_stays_if_any_of_it_is_in_a_room(self):
        # The roof is a wedge, which meets the high east wall only along a line.
        text = corridor(lid_end=1528).replace(brush((984, 1984, 128), (1528, 2144, 144)), "WEDGE")
        wedge = brush((984, 1984, 128), (1600, 2144, 400))[:-2]
        wedge += "( 1512 0 128 ) ( 1511 0 129 ) ( 1512 1 128 ) a 0 0 0 1 1\n}\n"
        self.mesh(text.replace("WEDGE", wedge + brush((1512, 1984, -16), (1528, 2144, 900))))
        (hit,) = self.ask("ray 46 2 -64  50 2 -64")
        self.assertAlmostEqual(hit["point"][0], 1512 / 32, delta=1e-4)

    def test_no_corner_lies_on_an_edge(self):
        triangles = list(self.mesh(with_block("b", classname="func_detail")).triangles())
        corners = {corner for triangle in triangles for corner in triangle}
        for a, b, c in triangles:
            for start, end in [(a, b), (b, c), (c, a)]:
                detours = [math.dist(start, p) + math.dist(p, end) for p in corners - {start, end}]
                self.assertGreater(min(detours), math.dist(start, end) + 1e-7)

    def test_textures_come_from_wads_with_their_palettes(self):
        textures = {"{Bars": (16, 8, bytes([255] + [3] * 127)), "A": (8, 8, bytes([9] * 64))}
        self.put("pak0.pak", pak("gfx/palette.lmp", PALETTE))
        for version in (2, 3):
            self.put("a.wad", wad(version, textures))
            glb = self.mesh(with_block("{BARS"), "--depfile", "a.d")
            self.assertNotIn("missing", str(self.report["warnings"]))
            self.assertEqual(first_pixel(glb.image("a")), [9, 246, 7, 255])
            self.assertEqual(first_pixel(glb.image("{BARS")), [3, 252, 7, 0])
            self.assertEqual(glb.named("materials", "{BARS")["alphaMode"], "MASK")
            self.assertNotIn("alphaMode", glb.named("materials", "a"))
            across, down = zip(*glb.corners(glb.named("nodes", "func_wall"), "TEXCOORD_0"))
            self.assertEqual([min(across), max(across), min(down), max(down)], [0, 2, 0, 4])
            self.assertIn(b"a.wad", self.read("a.d"))
            self.assertEqual(b"pak0.pak" in self.read("a.d"), version == 2)

    def test_a_later_wad_overrides_an_earlier_in_quake_only(self):
        self.put("gfx/palette.lmp", PALETTE)
        for version, winner in [(2, 20), (3, 10)]:
            self.put("a.wad", wad(version, {"a": (8, 8, bytes([10] * 64))}))
            self.put("b.wad", wad(version, {"a": (8, 8, bytes([20] * 64))}))
            glb = self.mesh(with_block("a").replace("a.wad", "a.wad;b.wad"))
            self.assertEqual(first_pixel(glb.image("a"))[0], winner)

    def test_textures_come_from_folders_and_a_missing_one_is_named(self):
        self.put("textures/props/OAK.tga", tga(4, 4, [1, 2, 3, 255]))
        glb = self.mesh(with_block("Props/Oak"))
        self.assertEqual(first_pixel(glb.image("Props/Oak")), [3, 2, 1, 255])
        messages = {warning["code"]: warning["message"] for warning in self.report["warnings"]}
        self.assertIn("stand-in: a;", messages["missing-texture"])
        self.assertIn("a.wad", messages["missing-game-file"])

    def test_a_damaged_file_is_named_and_the_old_outputs_stay(self):
        self.mesh(with_block("b"))
        before = self.read("a.glb"), self.read("a.wrn")
        damaged = {"textures/b.tga": tga(8, 8, [0] * 4)[:150], "a.wad": wad(2, {"b": (8, 8, bytes(64))})[:-9]}
        for name, data in damaged.items():
            self.put(name, data)
            told = self.warren(*"compile maps/a.map -o a.wrn --mesh a.glb".split(), status=1).stderr
            self.assertIn(f"{name}: the file is truncated", told)
            self.assertEqual((self.read("a.glb"), self.read("a.wrn")), before)
        self.compile("maps/a.map")

    def test_a_jpeg_is_measured_and_goes_into_the_mesh_as_it_is(self):
        def jpeg(width, height):
            frame = b"\xff\xc0\0\x0b\x08" + height.to_bytes(2, "big") + width.to_bytes(2, "big") + b"\1\1\x11\0"
            return b"\xff\xd8\xff\xfe\0\4hi" + frame + b"\xff\xd9"

        self.put("textures/b.jpg", jpeg(64, 8))
        glb = self.mesh(with_block("b"))
        self.assertEqual(bytes(glb.image("b")), jpeg(64, 8))
        u, v = zip(*glb.corners(glb.named("nodes", "func_wall"), "TEXCOORD_0"))
        self.assertLessEqual(max(u) - min(u), 1.5)
        self.assertGreaterEqual(max(v) - min(v), 4)
        for data, cause in [(jpeg(64, 8)[:-2], "truncated"), (jpeg(64, 8)[:9], "damaged"), (jpeg(0, 8), "0 by 8")]:
            self.put("textures/b.jpg", data)
            told = self.warren(*"compile maps/a.map -o a.wrn --mesh a.glb".split(), status=1).stderr
            self.assertRegex(told, f"b.jpg: .*{cause}")

    def pk3(self, name, files, method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(self.folder / name, "w", method) as archive:
            archive.comment = b"A comment follows the directory."
            for path, contents in files.items():
                archive.writestr(path, contents)

    def test_shaders_and_textures_come_from_the_last_pk3_that_has_them(self):
        shader = "textures/base/pane\n{\nsurfaceparm trans\n}\n"
        self.pk3("pak0.pk3", {"Scripts/base.shader": shader, "textures/base/pane.tga": tga(4, 4, [9, 9, 9, 255])})
        self.pk3("pak1.pk3", {"textures/base/PANE.tga": tga(4, 4, [1, 2, 3, 255])}, zipfile.ZIP_STORED)
        glb = self.mesh(with_block("base/pane"), "--depfile", "a.d")
        self.assertIn(("base/pane", "see-through"), [(row["material"], row["kind"]) for row in self.report["surfaces"]])
        self.assertEqual(first_pixel(glb.image("base/pane")), [3, 2, 1, 255])
        self.assertIn(b"pak0.pk3", self.read("a.d"))

    def test_a_damaged_pk3_is_named(self):
        self.write("maps/a.map", with_block("base/pane"))
        for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            self.pk3("a.pk3", {"scripts/a.shader": "textures/base/pane { surfaceparm trans }"}, method)
            whole = self.read("a.pk3")
            for data, cause in [(whole[:-50], "its end is missing"), (whole[:50] + b"?" + whole[51:], "a.shader: it is damaged")]:
                self.put("a.pk3", data)
                told = self.warren(*"compile maps/a.map -o a.wrn".split(), status=1).stderr
                self.assertRegex(told, f"a.pk3: .*{cause}")

    def test_phong_rounds_the_corners_within_its_angle(self):
        for keys, component in [('"_phong" "1"', 1), ('"_phong_angle" "90"', 3**-0.5)]:
            glb = self.mesh(with_block("b", keys))
            for normal in glb.corners(glb.named("nodes", "func_wall"), "NORMAL"):
                self.assertAlmostEqual(max(map(abs, normal)), component, delta=1e-6)

    def test_lights_and_liquids(self):
        light = '{\n"classname" "light"\n"origin" "1100 2064 64"\n"light" "160"\n"_color" "255 0 51"\n}\n'
        glb = self.mesh(with_block("*water", classname="func_group") + light)
        (lamp,) = glb.json["extensions"]["KHR_lights_punctual"]["lights"]
        self.assertEqual([lamp["type"], lamp["color"], lamp["range"]], ["point", [1, 0, 0.2], 5])
        self.assertEqual(glb.named("nodes", "light")["matrix"][12:15], [34.375, 2, -64.5])
        water = glb.named("materials", "*water")
        self.assertEqual([water["alphaMode"], water["doubleSided"]], ["BLEND", True])

    def test_a_mesh_is_asked_for_by_its_flag_and_needs_a_map(self):
        self.write("a.map", corridor(lid_end=1528))
        self.assertIn("--mesh", self.warren("compile", "a.map", "-o", "a.glb", status=1).stderr)
        self.assertIn("one .map", self.warren(*"compile room.obj -o a.wrn --mesh a.glb".split(), status=1).stderr)
        self.assertEqual(self.names(), ["a.map", "room.obj"])
