"""Every command, flag, settings key and query of release 1. WARREN holds the tool's path."""

import json
import os
import re
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import meshes

WARREN = Path(os.environ["WARREN"]).resolve()
COMMANDS = ["compile", "info", "query", "export", "plan", "defaults"]
KINDS = ["solid", "sky", "see-through", "clip", "decoration", "door", "ignored"]

# The forms of JSON values. A list of one form stands for any number of them, and a tuple for a
# choice. An object may gain keys.
NUMBER = (int, float)
NULL = type(None)
POINT = [NUMBER] * 3
INFO = {
    **dict.fromkeys(["triangles", "nodes", "cells", "portals", "objects", "materials"], int),
    **dict.fromkeys(["sealed", "has_pvs", "has_texture_coordinates"], bool),
    "area": NUMBER,
    "bounds": [POINT, POINT],
    "origin": POINT,
    "doors": [str],
    "markers": [{"name": str, "position": POINT, "properties": dict}],
}
LEAK = {"position": POINT, "area": NUMBER, "outline": [POINT], "objects": [str], "path": [POINT]}
WARNING = {
    "code": str,
    "message": str,
    "object": (str, NULL),
    "position": (POINT, NULL),
    "path": [POINT],
}
VISIBILITY = {
    "mean_share": NUMBER,
    "worst_share": NUMBER,
    "worst_cell": int,
    "worst_position": POINT,
    "cells_over_budget": int,
}
REPORT = {
    **INFO,
    "leaks": [LEAK],
    "warnings": [WARNING],
    "visibility": (VISIBILITY, NULL),
    "triangles_by_kind": dict.fromkeys(KINDS, int),
    "precision": NUMBER,
    "gap": NUMBER,
    "stages": [{"name": str, "seconds": NUMBER}],
}
HIT = {
    "hit": bool,
    "t": NUMBER,
    "point": POINT,
    "normal": POINT,
    "triangle": int,
    "object": str,
    "material": str,
}
RAY = {**HIT, "u": NUMBER, "v": NUMBER, "side": str}
SWEEP = {**HIT, "started_inside": bool, "depth": NUMBER}
VISIBLE = {"cell": (int, NULL), "triangles": [[int, int]]}

DEFAULTS = {
    "scale": 1,
    "up": "y",
    "flip_winding": False,
    "keep_texture_coordinates": False,
    "rules": [],
    "seeds": [],
    "gap": 0.002,
    "cell_budget": 0,
    "vis": "full",
    "vis_effort": 1,
    "two_sided": False,
    "origin": [0, 0, 0],
}


def fits(value, form):
    if isinstance(form, tuple):
        return any(fits(value, choice) for choice in form)
    if isinstance(form, dict):
        return type(value) is dict and all(k in value and fits(value[k], form[k]) for k in form)
    if isinstance(form, list) and type(value) is list:
        forms = form * len(value) if len(form) == 1 else form
        return len(value) == len(forms) and all(map(fits, value, forms))
    return type(value) is form


def listed(answer):
    return {triangle for first, last in answer["triangles"] for triangle in range(first, last + 1)}


def codes(report):
    return [warning["code"] for warning in report["warnings"]]


class ToolTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.write("room.obj", meshes.ROOM)
        self.write("holed.obj", meshes.HOLED_ROOM)
        self.write("house.obj", meshes.HOUSE)
        self.write("house.json", json.dumps(meshes.HOUSE_SETTINGS))

    def write(self, name, contents):
        (self.folder / name).write_bytes(contents.encode() if type(contents) is str else contents)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def exists(self, name):
        return (self.folder / name).exists()

    def warren(self, line, status=0, stdin=""):
        options = {"cwd": self.folder, "capture_output": True, "encoding": "utf-8", "input": stdin}
        result = subprocess.run([WARREN, *line.split()], **options)
        self.assertEqual(result.returncode, status, f"warren {line}\n{result.stderr}")
        return result

    def compile(self, line, settings=None, status=0):
        """Compiles to a.wrn, and returns the report."""
        if settings is not None:
            self.write("settings.json", json.dumps(settings))
            line += " --config settings.json"
        self.warren(f"compile {line} -o a.wrn --report a.json", status)
        report = json.loads(self.read("a.json"))
        self.assertFits(report, REPORT)
        return report

    def ask(self, *lines, status=0):
        answers = self.warren("query a.wrn", status, "\n".join(lines) + "\n").stdout
        return [json.loads(answer) for answer in answers.splitlines()]

    def assertFits(self, value, form):
        for key in form:
            self.assertTrue(fits(value[key], form[key]), f"{key}: {value[key]}")

    def assertNear(self, got, wanted, margin=1e-3):
        if type(wanted) is not list:
            return self.assertAlmostEqual(got, wanted, delta=margin)
        self.assertEqual(len(got), len(wanted))
        for pair in zip(got, wanted):
            self.assertNear(*pair, margin)

    def names_in(self, name):
        """The objects of a .glb or an .obj."""
        data = self.read(name)
        if name.endswith(".obj"):
            return re.findall(r"^o (\S+)", data.decode(), re.MULTILINE)
        magic, size = struct.unpack_from("<4s8xI", data)
        self.assertEqual(magic, b"glTF")
        return [node.get("name", "") for node in json.loads(data[20 : 20 + size])["nodes"]]

    def svg(self, name):
        root = ElementTree.fromstring(self.read(name))
        self.assertEqual(root.tag, "{http://www.w3.org/2000/svg}svg")
        return self.read(name)


class Usage(ToolTest):
    def test_help_and_version(self):
        self.assertRegex(self.warren("--version").stdout, r"\d+\.\d+\.\d+")
        for flag in ["--help", "-h"]:
            overview = self.warren(flag).stdout
            for command in COMMANDS:
                self.assertIn(command, overview)
                self.assertIn(command, self.warren(f"{command} {flag}").stdout)

    def test_wrong_usage_is_status_2(self):
        for line in [
            "",
            "no-such-command",
            "compile room.obj",
            "compile -o a.wrn",
            "compile room.obj -o a.wrn --no-such-flag",
            "compile room.obj -o a.wrn --vis no-such-mode",
            "compile room.obj -o a.wrn --gap=-1",
            "compile room.obj -o a.wrn --seed=1,2",
            "info",
            "export a.wrn",
            "plan a.wrn",
        ]:
            self.assertTrue(self.warren(line, status=2).stderr, line)

    def test_bad_input_and_failed_writes_are_status_1(self):
        self.write("a.wrn", "the old file")
        self.write("torn.obj", "v 0 0 0\nf 1 2 3\n")
        for line, culprit in [
            ("compile missing.obj -o a.wrn", "missing.obj"),
            ("compile torn.obj -o a.wrn", "torn.obj"),
            ("compile room.obj -o a.wrn --config missing.json", "missing.json"),
            ("compile room.obj -o missing/b.wrn", "b.wrn"),
            ("info a.wrn", "a.wrn"),
            ("query missing.wrn", "missing.wrn"),
            ("export missing.wrn -o a.glb", "missing.wrn"),
            ("plan missing.wrn -o a.svg", "missing.wrn"),
        ]:
            self.assertIn(culprit, self.warren(line, status=1).stderr)
        self.assertEqual(self.read("a.wrn"), b"the old file")


class Compile(ToolTest):
    def test_the_report_and_info_describe_the_level(self):
        report = self.compile("house.obj --config house.json --require-sealed --warnings-as-errors")
        self.assertEqual([report[key] for key in ["triangles", "objects", "materials"]], [62, 4, 1])
        self.assertNear(report["area"], 252 + 37.2 + 2 + 10)
        self.assertNear(report["bounds"], [[0, 0, 0], [12, 3, 6]])
        self.assertTrue(report["sealed"] and report["has_pvs"] and report["stages"])
        self.assertTrue(report["cells"] >= 2 and report["portals"] >= 1)
        self.assertEqual([report["doors"], report["leaks"], report["warnings"]], [["gate"], [], []])
        self.assertTrue(0 < report["visibility"]["mean_share"] <= 1)

        info = json.loads(self.warren("info a.wrn --json").stdout)
        self.assertFits(info, INFO)
        self.assertEqual(info, {key: report[key] for key in info})
        self.assertIn("gate", self.warren("info a.wrn").stdout)

    def test_each_format_is_read_in_its_own_units_and_axes(self):
        for name, contents in meshes.TRIANGLES.items():
            with self.subTest(name):
                self.write(name, contents)
                self.assertNear(self.compile(name)["bounds"], [[0, 0, 0], [4, 3, 0]])
                self.assertEqual(self.ask("ray 1 1 1  1 1 -1")[0]["side"], "front")
        self.write("wall.ifc", meshes.IFC)
        self.assertNear(self.compile("wall.ifc")["bounds"], [[-2, 0, -0.5], [2, 3, 0.5]])

    def test_several_meshes_make_one_level_with_their_markers(self):
        self.write("sign.glb", meshes.TRIANGLES["sign.glb"])
        report = self.compile("room.obj sign.glb")
        self.assertEqual(report["triangles"], 13)
        (marker,) = report["markers"]
        self.assertEqual([marker["name"], marker["position"]], ["spawn", [1, 2, 3]])
        self.assertEqual(marker["properties"], {"team": "red", "lives": "3"})

    def test_the_bytes_do_not_depend_on_the_threads(self):
        self.warren("compile house.obj -o a.wrn --threads 1")
        self.warren("compile house.obj --output b.wrn --threads 3")
        self.assertEqual(self.read("a.wrn"), self.read("b.wrn"))

    def test_progress_goes_to_standard_error_unless_quiet(self):
        self.assertTrue(self.warren("compile room.obj -o a.wrn").stderr)
        for flag in ["-q", "--quiet"]:
            result = self.warren(f"compile room.obj -o a.wrn {flag}")
            self.assertEqual(result.stdout + result.stderr, "")

    def test_the_depfile_names_every_file_that_was_read(self):
        self.write("a.obj", "mtllib a.mtl\nusemtl stone\n" + meshes.HOUSE)
        self.write("a.mtl", "newmtl stone\n")
        self.warren("compile a.obj -o a.wrn --config house.json --depfile a.d")
        self.assertRegex(self.read("a.d").decode(), r"a\.wrn ?:")
        for name in [b"a.obj", b"a.mtl", b"house.json"]:
            self.assertIn(name, self.read("a.d").partition(b"a.wrn")[2])

    def test_a_leak_is_reported_and_is_no_error(self):
        report = self.compile("holed.obj --seed=2,1,2")
        self.assertTrue(self.exists("a.wrn") and not report["sealed"])
        (leak,) = report["leaks"]
        self.assertNear(leak["area"], 1, 0.1)
        self.assertNear(leak["position"], [4, 0.5, 0.5], 0.5)
        self.assertNear(leak["path"][0], [2, 1, 2], 0.5)
        self.assertGreaterEqual(len(leak["outline"]), 3)
        self.assertIn("wall", leak["objects"])

    def test_a_leak_under_require_sealed_is_status_3(self):
        for name in ["holes.glb", "holes.obj", "holes.svg"]:
            line = f"holed.obj --seed=2,1,2 --require-sealed --leaks {name}"
            report = self.compile(line, status=3)
            self.assertTrue(report["leaks"] and not self.exists("a.wrn"))
        for name in ["holes.glb", "holes.obj"]:
            self.assertLessEqual({"hole_1", "path_to_hole_1"}, set(self.names_in(name)))
        self.svg("holes.svg")

    def test_a_warning_under_warnings_as_errors_is_status_1(self):
        self.warren("compile room.obj -o a.wrn --scale 0.1 --warnings-as-errors", status=1)
        self.assertFalse(self.exists("a.wrn"))
        self.assertIn("implausible-size", codes(self.compile("room.obj --scale 0.1")))


class Settings(ToolTest):
    def both_ways(self, mesh, flags, settings):
        """The flags and the settings must make the same level. Returns its report."""
        self.compile(f"{mesh} {flags}")
        by_flags = self.read("a.wrn")
        report = self.compile(mesh, settings)
        self.assertEqual(self.read("a.wrn"), by_flags, flags)
        return report

    def test_defaults_prints_a_settings_file_that_changes_nothing(self):
        text = self.warren("defaults").stdout
        printed = json.loads(re.sub(r"//[^\n]*|/\*.*?\*/", "", text, flags=re.DOTALL))
        self.assertEqual({key: printed[key] for key in DEFAULTS}, DEFAULTS)
        self.write("defaults.json", text)
        self.both_ways("house.obj", "--config defaults.json", DEFAULTS)
        self.both_ways("house.obj", "", DEFAULTS)

    def test_a_file_may_have_comments_and_a_schema_and_a_flag_overrides_it(self):
        self.write("s.json", '{"$schema": "settings.schema.json", /* a */ "scale": 2} // b\n')
        self.assertNear(self.compile("room.obj --config s.json")["bounds"][1], [8, 6, 10])
        overridden = self.compile("room.obj --scale 3 --config s.json")
        self.assertNear(overridden["bounds"][1], [12, 9, 15])

    def test_a_bad_key_is_named(self):
        for text, key in [
            ('{"no_such_key": 1}', "no_such_key"),
            ('{"gap": 0.01, "gap": 0.02}', "gap"),
            ('{"two_sided": "yes"}', "two_sided"),
            ('{"vis_effort": -1}', "vis_effort"),
        ]:
            self.write("s.json", text)
            self.assertIn(key, self.warren("compile room.obj -o a.wrn --config s.json", 1).stderr)

    def test_scale_and_up(self):
        report = self.both_ways("room.obj", "--scale 2 --up z", {"scale": 2, "up": "z"})
        self.assertNear(report["bounds"], [[0, 0, -6], [8, 10, 0]])
        self.assertNear(self.both_ways("room.obj", "--up y", {"up": "y"})["bounds"][1], [4, 3, 5])

    def test_flip_winding(self):
        self.write("a.obj", meshes.INSIDE_OUT_ROOM)
        self.assertIn("inside-out", codes(self.compile("a.obj")))
        self.assertFalse(codes(self.both_ways("a.obj", "--flip-winding", {"flip_winding": True})))
        self.assertEqual(self.ask("ray 2 1 2  2 -1 2")[0]["side"], "front")

    def test_keep_texture_coordinates(self):
        self.write("a.obj", meshes.TRIANGLES["sign.obj"])
        self.assertFalse(self.compile("a.obj")["has_texture_coordinates"])
        flag, settings = "--keep-texture-coordinates", {"keep_texture_coordinates": True}
        self.assertTrue(self.both_ways("a.obj", flag, settings)["has_texture_coordinates"])

    def test_seeds(self):
        settings = {"seeds": [[2, 1, 2], [-900, 0, 0]]}
        report = self.both_ways("room.obj", "--seed=2,1,2 --seed=-900,0,0", settings)
        self.assertEqual(codes(report), ["seed-out-of-bounds"])

    def test_gap(self):
        self.assertEqual(self.both_ways("room.obj", "--gap 0.005", {"gap": 0.005})["gap"], 0.005)

    def test_no_visibility_setting_loses_what_is_in_sight(self):
        for flags, settings in [
            ("--vis full", {"vis": "full"}),
            ("--vis fast", {"vis": "fast"}),
            ("--vis none", {"vis": "none"}),
            ("--vis-effort 0.1", {"vis_effort": 0.1}),
            ("--cell-budget 20", {"cell_budget": 20}),
        ]:
            report = self.both_ways("house.obj", flags, settings)
            self.assertEqual(report["has_pvs"], flags != "--vis none")
            self.assertEqual(report["visibility"] is None, flags == "--vis none")
            hit, pvs = self.ask("ray 2 1 3  2 -1 3", "pvs 2 1 3")
            self.assertIn(hit["triangle"], listed(pvs))

    def test_two_sided(self):
        self.write("a.obj", meshes.ROOM + meshes.quad((3, 1, 1), (3, 2, 1), (3, 2, 2), (3, 1, 2)))
        self.both_ways("a.obj", "--two-sided", {"two_sided": True})
        self.assertLessEqual({12, 13}, listed(self.ask("view 1 1.5 1.5  3 1.5 1.5  60")[0]))
        self.compile("a.obj", {"rules": [{"two_sided": True}]})
        self.assertLessEqual({12, 13}, listed(self.ask("view 1 1.5 1.5  3 1.5 1.5  60")[0]))

    def test_origin_leaves_answers_in_the_coordinates_of_the_source(self):
        report = self.both_ways("room.obj", "--origin=-10,0,5", {"origin": [-10, 0, 5]})
        self.assertEqual(report["origin"], [-10, 0, 5])
        self.assertNear(report["bounds"], [[0, 0, 0], [4, 3, 5]])
        self.assertNear(self.ask("ray 2 1 2  2 -1 2")[0]["point"], [2, 0, 2])

    def test_rules(self):
        crate = "o crate_01\nusemtl wood\n" + meshes.box((1, 0, 1), (2, 1, 2))
        self.write("a.obj", meshes.ROOM + crate)
        for kind in KINDS:
            last = {"object": "CRATE_??", "material": "w*", "kind": kind, "layers": [0, 3]}
            report = self.compile("a.obj", {"rules": [{"material": "wood", "kind": "sky"}, last]})
            self.assertEqual(report["triangles_by_kind"][kind], 24 if kind == "solid" else 12)
            collides = kind not in ["decoration", "door", "ignored"]
            self.assertEqual(self.ask("ray 1.5 2 1.4  1.5 0.5 1.4")[0]["hit"], collides)


class Query(ToolTest):
    def setUp(self):
        super().setUp()
        self.report = self.compile("house.obj --config house.json")

    def test_locate(self):
        room, wall, void = self.ask("locate 2 1 3", "locate 6 1 1", "locate 2 4 3")
        self.assertIn(room["cell"], range(self.report["cells"]))
        self.assertEqual([wall["cell"], void["cell"]], [None, None])

    def test_ray(self):
        front, back, door = self.ask("ray 3 1 3  3 -3 3", "ray 3 -1 3  3 1 3", "ray 2 1 3  9 1 3")
        self.assertFits(front, RAY)
        # The floor's second triangle is (0, 0, 6) (12, 0, 0) (0, 0, 0).
        self.assertEqual([front["triangle"], front["side"], back["side"]], [5, "front", "back"])
        self.assertEqual([front["object"], front["material"]], ["hall", "default"])
        self.assertNear([front["t"], front["u"], front["v"]], [0.25, 0.25, 0.25])
        self.assertNear([front["point"], front["normal"]], [[3, 0, 3], [0, 1, 0]])
        self.assertEqual([front["hit"], door["hit"]], [True, False])

    def test_shapes(self):
        reaches = {"sphere 0.5": 0.5, "capsule 0.25 0.5": 0.75, "box 1 0.25 0.5": 0.25}
        for shape, reach in reaches.items():
            paths = ["2 1 2  2 -1 2", "2 0.2 2  2 1 2", "2 1 2  3 1 2"]
            hit, inside, miss = self.ask(*(f"{shape} {path}" for path in paths))
            self.assertFits(hit, SWEEP)
            self.assertNear([hit["t"], hit["normal"]], [(1 - reach) / 2, [0, 1, 0]])
            self.assertEqual([hit["started_inside"], inside["started_inside"]], [False, True])
            self.assertNear([inside["t"], inside["depth"]], [0, reach - 0.2])
            self.assertIs(miss["hit"], False)

    def test_walk(self):
        for path, end, grounded in [
            ("2 2 3  2 0 3", [2, 0.9, 3], True),
            ("2 2 3  3 2 3", [3, 2, 3], False),
            ("2 0.902 3  -1 0.902 2", [0.3, 0.9, 2], True),
            ("4 0.902 3.5  4 0.902 4.5", [4, 1.15, 4.5], True),
        ]:
            (move,) = self.ask(f"walk 0.3 0.6 {path}")
            self.assertNear(move["position"], end, 0.02)
            self.assertIs(move["grounded"], grounded)

    def test_pvs_and_view_list_what_rays_meet(self):
        here, pvs, view = self.ask("locate 2 1 3", "pvs 2 1 3", "view 2 1 3  3 1 3  90")
        steps = [step + 0.37 for step in range(-19, 19)]
        hits = self.ask(*(f"ray 2 1 3  22 {1 + y} {3 + z}" for y in steps for z in steps))
        seen = {hit["triangle"] for hit in hits}
        self.assertTrue({2, 3} & seen, "the far wall shows through the doorway")
        for answer in [pvs, view]:
            self.assertFits(answer, VISIBLE)
            self.assertEqual(answer["cell"], here["cell"])
            self.assertLessEqual(seen, listed(answer))

    def test_from_the_void(self):
        pvs, view = self.ask("pvs 2 4 3", "view 2 4 3  3 1 3  90")
        self.assertFits(view, VISIBLE)
        self.assertEqual([pvs["cell"], view["cell"]], [None, None])
        self.assertEqual(listed(pvs), set(range(62)))

    def test_a_bad_line_gets_an_error_and_later_lines_an_answer(self):
        *errors, last = self.ask("no-such-query 1", "locate 1 2", "ray x", "locate 2 1 3", status=1)
        self.assertEqual([type(error["error"]) for error in errors], [str] * 3)
        self.assertFits(last, {"cell": int})

    def test_each_answer_comes_before_the_next_line(self):
        pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
        command = [WARREN, "query", "a.wrn"]
        with subprocess.Popen(command, cwd=self.folder, text=True, **pipes) as tool:
            for height, hit in [(0.5, False), (-1, True)]:
                print(f"ray 2 1 3  2 {height} 3", file=tool.stdin, flush=True)
                self.assertIs(json.loads(tool.stdout.readline())["hit"], hit)
        self.assertEqual(tool.returncode, 0)


class Pictures(ToolTest):
    def test_export_names_cells_and_doors(self):
        self.compile("house.obj --config house.json")
        self.warren("export a.wrn -o cells.glb")
        self.warren("export a.wrn --output cells.obj")
        for name in ["cells.glb", "cells.obj"]:
            names = "\n".join(self.names_in(name))
            self.assertRegex(names, r"(?m)^cell_\d+$")
            self.assertRegex(names, r"(?m)^door_\d+_gate$")

    def test_export_names_portals_if_there_are_any(self):
        report = self.compile("house.obj --cell-budget 20")
        self.warren("export a.wrn -o cells.glb")
        portals = [name for name in self.names_in("cells.glb") if re.fullmatch(r"portal_\d+", name)]
        self.assertEqual(bool(portals), report["portals"] > 0)

    def test_export_lies_over_the_source(self):
        self.compile("room.obj", {"scale": 2, "up": "z"})
        for flags in ["--scale 2 --up z", "--config settings.json"]:
            self.warren(f"export a.wrn -o cells.obj {flags}")
            lines = re.findall(r"(?m)^v (\S+) (\S+) (\S+)", self.read("cells.obj").decode())
            self.assertNear([max(map(float, axis)) for axis in zip(*lines)], [4, 3, 5], 0.25)

    def test_plan_shows_storeys_a_point_of_view_and_leaks(self):
        self.write("upstairs.obj", meshes.box((0, 4, 0), (9, 7, 2), inward=True))
        self.compile("holed.obj upstairs.obj --seed=2,1,2 --seed=2,5,1")
        plans = set()
        for flags in ["1", "2", "1 --from=2,1,2", "1 --report a.json"]:
            self.warren(f"plan a.wrn -o plan.svg --storey {flags}")
            plans.add(self.svg("plan.svg"))
        self.assertEqual(len(plans), 4)
        self.warren("plan a.wrn --output usual.svg")
        self.svg("usual.svg")


if __name__ == "__main__":
    unittest.main()
