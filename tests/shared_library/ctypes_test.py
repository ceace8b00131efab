"""Calls the C API as another language would. Usage: ctypes_test.py LIBRARY LEVEL

The level is the stored one: two rooms of 4 x 3 x 4 m, with a door between them at x = 4.1.
"""

import shutil
import sys
import tempfile
import unittest
from ctypes import (CDLL, POINTER, Structure, c_bool, c_char, c_char_p, c_float, c_int, c_size_t,
                    c_uint32, c_void_p)
from pathlib import Path

warren, LEVEL = CDLL(str(Path(sys.argv[1]).resolve())), sys.argv[2]
ERROR_UNREADABLE, BOTH_SIDES, ALL_LAYERS = 1, 0, 0xFFFFFFFF


def struct(**fields):
    return type("Struct", (Structure,), {"_fields_": list(fields.items())})


def declare(function, result, *arguments):
    function.restype, function.argtypes = result, arguments


Vec3 = struct(x=c_float, y=c_float, z=c_float)
Error = struct(code=c_int, message=c_char * 252)
Doors = struct(closed=c_char_p, count=c_size_t, parts=c_void_p)
Collider = struct(level=c_void_p, placement=POINTER(c_float), doors=POINTER(Doors))
Filter = struct(layers=c_uint32, doors=Doors, surfaces=c_int)
Surface = struct(point=Vec3, normal=Vec3, triangle=c_uint32, object=c_uint32, material=c_uint32,
                 part=c_uint32)
RayHit = struct(surface=Surface, t=c_float, u=c_float, v=c_float, front=c_bool)
Character = struct(radius=c_float, halfSegment=c_float, stepHeight=c_float,
                   slopeLimitDegrees=c_float, skin=c_float)
Ground = struct(surface=Surface, collider=c_uint32, clearance=c_float, body=c_uint32)
Touch = struct(surface=Surface, collider=c_uint32, body=c_uint32)
Move = struct(position=Vec3, ground=Ground, grounded=c_bool, hitWall=c_bool, hitCeiling=c_bool,
              cutShort=c_bool, trapped=c_bool, hasTouched=c_bool, touched=Touch)

declare(warren.warrenOpenLevel, c_void_p, c_char_p, POINTER(Error))
declare(warren.warrenCloseLevel, None, c_void_p)
declare(warren.warrenObjectName, c_char_p, c_void_p, c_uint32)
declare(warren.warrenLocate, c_uint32, c_void_p, Vec3)
declare(warren.warrenAreConnected, c_bool, c_void_p, c_uint32, c_uint32, Doors)
declare(warren.warrenCastRay, c_bool, Collider, Vec3, Vec3, POINTER(Filter), c_int, POINTER(RayHit))
declare(warren.warrenDefaultCharacter, Character)
declare(warren.warrenCreateMover, c_void_p, POINTER(Collider), c_size_t, Character, POINTER(Filter))
declare(warren.warrenDestroyMover, None, c_void_p)
declare(warren.warrenMove, Move, c_void_p, Vec3, Vec3)


class CtypesTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        path = shutil.copy(LEVEL, Path(folder.name, "höhle.wrn"))
        self.level = warren.warrenOpenLevel(str(path).encode("utf-8"), None)
        self.assertTrue(self.level)
        self.addCleanup(warren.warrenCloseLevel, self.level)

    def test_an_error_names_its_cause(self):
        error = Error()
        self.assertIsNone(warren.warrenOpenLevel(b"missing.wrn", error))
        self.assertEqual(error.code, ERROR_UNREADABLE)
        self.assertIn(b"No such file", error.message)

    def test_a_closed_door_parts_the_rooms(self):
        west, east = (warren.warrenLocate(self.level, Vec3(x, 1, 2)) for x in (2, 7))
        self.assertTrue(warren.warrenAreConnected(self.level, west, east, Doors()))
        self.assertFalse(warren.warrenAreConnected(self.level, west, east, Doors(b"\1", 1)))

    def test_a_ray_hits_a_closed_door(self):
        hit, closed = RayHit(), Filter(ALL_LAYERS, Doors(b"\1", 1))
        ray = Collider(self.level), Vec3(2, 1, 2), Vec3(7, 1, 2)
        self.assertFalse(warren.warrenCastRay(*ray, None, BOTH_SIDES, hit))
        self.assertTrue(warren.warrenCastRay(*ray, closed, BOTH_SIDES, hit))
        self.assertAlmostEqual(hit.surface.point.x, 4.1, places=5)
        self.assertEqual(warren.warrenObjectName(self.level, hit.surface.object), b"gate")

    def test_a_character_falls_to_the_floor(self):
        person = warren.warrenDefaultCharacter()
        mover = warren.warrenCreateMover(Collider(self.level), 1, person, None)
        self.addCleanup(warren.warrenDestroyMover, mover)
        move = warren.warrenMove(mover, Vec3(3, 2, 3), Vec3(0, -5, 0))
        self.assertTrue(move.grounded)
        height = person.radius + person.halfSegment + person.skin
        self.assertAlmostEqual(move.position.y, height, places=4)


unittest.main(argv=sys.argv[:1])
