"""The commands, flags, settings and JSON keys that scripts rely on. None may be renamed."""

import json
import re
from xml.etree import ElementTree

from tool import FAR_WALL, ToolTest, box, corridor, pillar_hall, room

INFO_KEYS = """triangles nodes cells portals objects materials area bounds origin sealed contents
    has_pvs has_texture_coordinates doors markers volumes"""
REPORT_KEYS = """leaks warnings notes allowed open_sky seeds_guessed visibility triangles_by_kind
    detail_triangles precision gap stages"""
KINDS = "solid sky see-through clip decoration door ignored detail volume part occluder"
HIT_KEYS = "hit t point normal triangle object material"


class Usage(ToolTest):
    def test_help_and_version(self):
        self.assertRegex(self.warren("--version").stdout, r"\d+\.\d+\.\d+")
        for flag in ["--help", "-h"]:
            overview = self.warren(flag).stdout
            for command in ["compile", "info", "query", "export", "plan", "defaults"]:
                self.assertIn(command, overview)
                self.assertIn(f"warren {command}", self.warren(command, flag).stdout)

    def test_wrong_usage_has_its_own_status(self):
        flags = "--vis=best --seed=1,2 --seed=1,2,3,4 --gap=-1 --threads=x --config= --bake".split()
        lines = ["", "bake", "compile room.obj", "compile -o a.wrn", "info", "export a.wrn", "plan a.wrn"]
        for line in lines + [f"compile room.obj -o a.wrn {flag}" for flag in flags]:
            self.assertTrue(self.warren(*line.split(), status=2).stderr, line)
        self.assertEqual(self.names(), ["room.obj"])

    def test_a_file_that_cannot_be_used_is_named(self):
        self.write("bad.json", '{"gap": "wide"}')
        for line in [
            "compile room.obj -o a.wrn --config bad.json",
            "compile room.obj -o gone/a.wrn",
            "info room.obj",
            "query gone.wrn",
            "export -o a.glb gone.wrn",
            "plan -o a.svg gone.wrn",
        ]:
            self.assertIn(line.split()[-1], self.warren(*line.split(), status=1).stderr)


class Keys(ToolTest):
    def assert_has(self, value, keys):
        self.assertLessEqual(set(keys.split()), set(value))

    def test_the_report_and_info(self):
        self.write("open.obj", room(without=FAR_WALL))
        report = self.compile("open.obj", "--seed=2,1,2", "--seed=900,0,0")
        self.assert_has(json.loads(self.warren("info", "a.wrn", "--json").stdout), INFO_KEYS)
        self.assert_has(report, f"{INFO_KEYS} {REPORT_KEYS}")
        self.assert_has(report["leaks"][0], "position area outline objects path")
        self.assert_has(report["warnings"][0], "code message object position path")
        self.assert_has(report["visibility"], "mean_share worst_share worst_cell worst_position cells_over_budget")
        self.assert_has(report["stages"][0], "name seconds")
        self.assertIsNone(self.compile("room.obj", "--vis=none")["visibility"])

    def test_each_kind_is_counted(self):
        self.write("crate.obj", "o crate\n" + box((1, 0, 1), (2, 1, 2)))
        for kind in KINDS.split():
            counts = {**dict.fromkeys(KINDS.split(), 0), "solid": 12}
            counts[kind] += 12
            report = self.compile("room.obj", "crate.obj", rules=[{"object": "crate", "kind": kind}])
            self.assertEqual(report["triangles_by_kind"], counts)

    def test_markers_are_listed_with_their_properties(self):
        marker = {"name": "spawn", "translation": [1, 2, 3], "extras": {"team": "red", "lives": 3}}
        self.write("a.gltf", json.dumps({"asset": {"version": "2.0"}, "nodes": [marker]}))
        listed = {"name": "spawn", "position": [1, 2, 3], "properties": {"team": "red", "lives": "3"}}
        self.assertEqual(self.compile("room.obj", "a.gltf", "--origin=5,0,0")["markers"], [listed])
        self.assertRegex(self.warren("info", "a.wrn").stdout, r'markers +1\n +{"name":"spawn"')

    def test_the_answers_to_queries(self):
        self.compile("room.obj", "--origin=-10,0,5")
        ray, back, inside, miss = self.ask(
            "ray 1 1 1  1 -3 1\nray 1 -1 1  1 1 1\nsphere 0.5  2 0.25 2  2 1 2\nbox 1 1 1  2 1.5 2  2 1.5 3"
        )
        self.assert_has(ray, f"{HIT_KEYS} u v side")
        self.assert_has(inside, f"{HIT_KEYS} started_inside depth")
        # The floor's second triangle is (0, 0, 5) (4, 0, 0) (0, 0, 0).
        self.assertEqual([ray[key] for key in ["triangle", "t", "point", "u"]], [5, 0.25, [1, 0, 1], 0.25])
        self.assertAlmostEqual(ray["v"], 0.55, delta=1e-5)
        self.assertEqual([ray["side"], back["side"], ray["material"]], ["front", "back", "default"])
        self.assertEqual([inside["started_inside"], inside["t"], miss], [True, 0, {"hit": False}])
        self.assertAlmostEqual(inside["depth"], 0.25, delta=1e-3)


class Settings(ToolTest):
    def test_each_flag_does_what_its_key_does(self):
        self.write("a.obj", pillar_hall(4) + box((0.4, 0, -1), (0.6, 4, 3)))
        self.write("a.map", corridor(lid_end=1528))

        def outcome(*flags, **settings):
            report = self.compile("a.obj", "a.map", *flags, **settings)
            return self.read("a.wrn"), report["gap"], report["warnings"]

        plain = outcome()
        for flags, settings in [
            ("--scale 2", {"scale": 2}),
            ("--up z", {"up": "z"}),
            ("--map-units 40", {"map_units": 40}),
            ("--map-up y", {"map_up": "y"}),
            ("--flip-winding", {"flip_winding": True}),
            ("--keep-texture-coordinates", {"keep_texture_coordinates": True}),
            ("--seed=2,1,2 --seed=-900,0,0", {"seeds": [[2, 1, 2], [-900, 0, 0]]}),
            ("--gap 0.005", {"gap": 0.005}),
            ("--no-auto-detail", {"auto_detail": False}),
            ("--cell-budget 20", {"cell_budget": 20}),
            ("--vis none", {"vis": "none"}),
            ("--vis-effort 0.001", {"vis_effort": 0.001}),
            ("--contents collision", {"contents": "collision"}),
            ("--two-sided", {"two_sided": True}),
            ("--origin=-10,0,5", {"origin": [-10, 0, 5]}),
        ]:
            by_flags = outcome(*flags.split())
            self.assertTrue(by_flags == outcome(**settings), flags)
            self.assertTrue(by_flags != plain, flags)

    def test_flags_override_the_file_and_the_defaults_change_nothing(self):
        self.write("other.json", '{"scale": 2, "auto_detail": false, "seeds": [[900, 0, 0]]}')
        self.write("defaults.json", self.warren("defaults").stdout)
        self.write("hall.obj", pillar_hall(4))
        command = "compile hall.obj --seed=0.5,1,0.5 --warnings-as-errors --output"
        self.warren(*command.split(), "plain.wrn")
        for flags, is_plain in [
            ("--config defaults.json", True),
            ("--scale=1 --config other.json --auto-detail", True),
            ("--config other.json", False),
        ]:
            self.warren(*command.split(), "a.wrn", *flags.split())
            self.assertEqual(self.read("a.wrn") == self.read("plain.wrn"), is_plain)


class Pictures(ToolTest):
    def test_an_export_lies_over_the_source(self):
        self.compile("room.obj", scale=2, up="z")
        for flags in ["--scale 2 --up z", "--config settings.json"]:
            self.warren("export", "a.wrn", "--output", "cells.obj", *flags.split())
            lines = re.findall(r"(?m)^v (\S+) (\S+) (\S+)", self.read("cells.obj").decode())
            self.assertEqual([round(max(map(float, axis))) for axis in zip(*lines)], [4, 3, 5])

    def test_each_flag_of_plan_changes_it(self):
        self.write("a.obj", room(without=FAR_WALL) + box((0, 4, 0), (9, 7, 2), inward=True))
        self.compile("a.obj", "--seed=2,1,2", "--seed=2,5,1")
        plans = set()
        for flags in ["1", "2", "1 --from=2,1,2", "1 --report a.json"]:
            self.warren("plan", "a.wrn", "--output", "a.svg", "--storey", *flags.split())
            plans.add(ElementTree.tostring(ElementTree.fromstring(self.read("a.svg"))))
        self.assertEqual(len(plans), 4)
