"""Takes screenshots of the sample level with the walk-through. It needs a display."""

import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path

VIEWER, LEVEL, WARREN, MESH = sys.argv[1:5]
MAP = str(Path(LEVEL).with_name("cistern.wrn"))
WIDTH, HEIGHT = 240, 160
STRAY_PIXELS = 20
"""Hidden faces may show through the seams between others."""

HALL = "--camera=0,1.7,11,0,2.5,0"
GUARDROOM_DOOR = "--camera=2,1.2,9.5,9,1.2,9.5"

Pixel = tuple[int, ...]


def predict(kind: int, left: int, above: int, corner: int) -> int:
    """PNG's five row filters."""
    nearest = min((left, above, corner), key=lambda value: abs(left + above - corner - value))
    return (0, left, above, (left + above) // 2, nearest)[kind]


def decode(png: bytes) -> list[Pixel]:
    """Reads an RGB file that has its data in the chunk after the header."""
    width, height, size = struct.unpack_from(">II9xI", png, 16)
    data = iter(zlib.decompress(png[41 : 41 + size]))
    pixels: list[Pixel] = []
    above = [0] * (3 * width + 3)
    for _ in range(height):
        kind, row = next(data), [0, 0, 0]
        for i in range(3 * width):
            row.append((next(data) + predict(kind, row[i], above[i + 3], above[i])) % 256)
        pixels += zip(row[3::3], row[4::3], row[5::3])
        above = row
    return pixels


def screenshot(*flags: str, panel: bool = False, level: str = LEVEL) -> list[Pixel]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "view.png"
        command = [VIEWER, level, f"--size={WIDTH}x{HEIGHT}", f"--screenshot={file}", *flags]
        subprocess.run(command + ([] if panel else ["--no-panel"]), check=True)
        return decode(file.read_bytes())


def differences(first: list[Pixel], second: list[Pixel]) -> int:
    return sum(a != b for a, b in zip(first, second, strict=True))


def is_door_in_middle(pixels: list[Pixel]) -> bool:
    red, green, blue = pixels[HEIGHT // 2 * WIDTH + WIDTH // 2]
    return green > 1.2 * max(red, blue)


class ViewerTest(unittest.TestCase):
    def test_culling_changes_no_picture(self) -> None:
        for camera in (HALL, "--camera=10,1.7,12,0,3,0", "--camera=17,1.7,-9,12,1,0"):
            with self.subTest(camera):
                culled = screenshot(camera)
                self.assertEqual(len(culled), WIDTH * HEIGHT)
                self.assertGreater(len(set(culled)), 200)
                whole = screenshot(camera, "--no-culling")
                self.assertLess(differences(culled, whole), STRAY_PIXELS)

    def test_culling_changes_no_picture_from_a_camera_in_or_behind_a_wall(self) -> None:
        for camera in ("--camera=0,1.7,12,0,1.7,0", "--camera=0,0.6,5,0,3,0"):
            with self.subTest(camera):
                culled = screenshot(camera, "--behind")
                self.assertGreater(len(set(culled)), 50)
                self.assertLess(differences(culled, screenshot(camera, "--behind", "--no-culling")), STRAY_PIXELS)

    def test_each_switch_shows(self) -> None:
        plain = screenshot(HALL)
        for flag in ("--cells", "--detail", "--behind", "--portals", "--freeze=17,1.7,-13,22,1.7,-13"):
            with self.subTest(flag):
                self.assertGreater(differences(plain, screenshot(HALL, flag)), 5 * STRAY_PIXELS)
        self.assertGreater(differences(plain, screenshot(HALL, panel=True)), len(plain) / 2)

    def test_a_door_is_drawn_until_it_opens(self) -> None:
        self.assertTrue(is_door_in_middle(screenshot(GUARDROOM_DOOR)))
        self.assertFalse(is_door_in_middle(screenshot(GUARDROOM_DOOR, "--open-doors")))

    def test_it_starts_at_a_spawn_marker_in_any_case(self) -> None:
        at_spawn = screenshot("--camera=0,1.652,11,0,1.652,0")
        with tempfile.TemporaryDirectory() as folder:
            mesh, level = Path(folder) / "keep.glb", f"{folder}/keep.wrn"
            mesh.write_bytes(Path(MESH).read_bytes().replace(b'"spawn"', b'"SPAWN"'))
            subprocess.run([WARREN, "compile", mesh, "-o", level, "--quiet"], check=True)
            self.assertLess(differences(at_spawn, screenshot(level=level)), STRAY_PIXELS)

    def test_a_map_has_its_textures_with_their_holes_and_its_water_blends(self) -> None:
        def count(pixels: list[Pixel], test) -> int:
            return sum(test(*pixel) for pixel in pixels)

        def is_brick(red: int, green: int, blue: int) -> bool:
            return red > 1.5 * green > 1.5 * blue

        # The railing fills this view, and the wall behind it is of brick.
        railing = screenshot("--camera=27.6,4.75,-1,30,4.75,-1", level=MAP)
        self.assertTrue(0.3 < count(railing, is_brick) / len(railing) < 0.8)
        # The pool's floor has yellow lines, which turn green under its blue water.
        pool = screenshot("--camera=22,2,-7,22.1,-3,-7", level=MAP)
        self.assertGreater(count(pool, lambda red, green, blue: red < blue < green), 1000)

    def test_an_area_portal_is_not_drawn_and_opens_with_its_door(self) -> None:
        camera = "--camera=9,1.7,-6,20,1.7,-6"
        self.assertGreater(differences(screenshot(camera, level=MAP), screenshot(camera, "--open-doors", level=MAP)), 3000)
        for flags in ([camera], [camera, "--open-doors"]):
            whole = screenshot(*flags, "--no-culling", level=MAP)
            self.assertLess(differences(screenshot(*flags, level=MAP), whole), STRAY_PIXELS)
        # From inside the leaves, nothing but the portal lies before the yard.
        within = screenshot("--camera=12.13,1.7,-5,20,1.7,-5", "--no-culling", level=MAP)
        self.assertFalse(is_door_in_middle(within))

    def test_a_missing_level_is_named(self) -> None:
        run = subprocess.run([VIEWER, "missing.wrn"], capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, 1)
        self.assertIn("missing.wrn", run.stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
