"""`warren query`, in a room of 4 x 3 x 5 m."""

import json
import math
import os

from tool import ToolTest, box


class Queries(ToolTest):
    def setUp(self):
        super().setUp()
        self.warren("compile", "room.obj", "-o", "a.wrn")

    def test_sight_passes_glass_and_clip(self):
        sheets = {"see-through": 1, "clip": 2, "detail": 3}
        self.write("sheets.obj", "".join(f"o {kind}\n" + box((1, 0, z), (3, 2, z + 0.1)) for kind, z in sheets.items()))
        self.compile("room.obj", "sheets.obj", rules=[{"object": kind, "kind": kind} for kind in sheets])
        answers = self.ask("sight 2 1 0.5  2 1 2.5\nsight 2 1 0.5  2 1 4\n")
        self.assertEqual(answers, [{"clear": True}, {"clear": False}])

    def test_an_occluder_hides_and_is_never_listed(self):
        self.write("screen.obj", "o screen\n" + box((-1, -1, 2), (5, 4, 2.5)))
        self.write("crate.obj", "o crate\n" + box((1, 0, 3), (2, 1, 4)))
        for kind, objects in [("occluder", [0]), ("clip", [0, 2])]:
            self.compile("room.obj", "screen.obj", "crate.obj", rules=[{"object": "screen", "kind": kind}])
            view, ray = self.ask("view 2 1 1  2 1 4 90\nray 2 1 1  2 1 4\n")
            self.assertEqual(view["objects"], objects)
            self.assertEqual(ray["point"], [2, 1, 2])

    def test_shapes_stop_at_the_wall(self):
        for shape, reach in [("ray", 0), ("sphere 0.5", 0.5), ("capsule 0.25 1", 0.25), ("box 1 1 2", 1)]:
            (hit,) = self.ask(f"{shape} 2 1.5 2.5  6 1.5 2.5")
            self.assertAlmostEqual(hit["t"], (2 - reach) / 4, delta=1e-4)
            self.assertEqual(hit["normal"], [-1, 0, 0])
            self.assertIn(hit["triangle"], [2, 3])

    def test_a_walk_slides_along_the_wall(self):
        (move,) = self.ask("walk 0.5 0.5  2 1.002 2  6 1.002 3")
        self.assertTrue(move["grounded"])
        for got, wanted in zip(move["position"], [3.5, 1, 3]):
            self.assertAlmostEqual(got, wanted, delta=0.01)
        self.assertEqual(self.ask("walk 0.3 0.6  2 2 2  3 2 2"), [{"position": [3, 2, 2], "grounded": False}])

    def test_a_view_lists_less_than_the_pvs_and_the_void_lists_everything(self):
        view, pvs, void = self.ask("view 3 1.5 2.5  4 1.5 2.5  20\npvs 3 1.5 2.5\npvs 9 9 9\n")
        self.assertEqual(view, {"cell": 0, "triangles": [[2, 3]], "draws": 1, "objects": [0]})
        self.assertEqual((pvs["cell"], pvs["triangles"]), (0, [[0, 11]]))
        self.assertEqual((void["cell"], void["triangles"]), (None, [[0, 11]]))

    def test_views_from_the_void_and_parallel_ones_are_culled(self):
        away, down, short = self.ask("view 9 1 1  10 1 1  90\northo 2 2 2  2 -1 2  0.5\northo 2 2 2  2 1 2  0.5\n")
        self.assertEqual(away, {"cell": None, "triangles": [], "draws": 0, "objects": []})
        self.assertEqual(down["triangles"], [[4, 5]])
        self.assertEqual(short["triangles"], [])

    def test_a_draw_cost_joins_ranges(self):
        exact, joined = self.ask("view 2 1.5 2.5  2 3 2.6  120\nview 2 1.5 2.5  2 3 2.6  120 12\n")
        self.assertGreater(exact["draws"], 1)
        self.assertEqual(joined["draws"], 1)

    def test_a_query_for_a_part_that_is_absent_is_an_error(self):
        for contents, lacks in [("visibility", [True, False, False]), ("collision", [False, True, True]),
                                ("visibility,collision", [False, False, False])]:
            self.warren("compile", "room.obj", "-o", "a.wrn", "--contents", contents)
            self.assertEqual(json.loads(self.warren("info", "a.wrn", "--json").stdout)["contents"], contents)
            answers = self.ask("ray 1 1 1  9 1 1\nlocate 1 1 1\nview 1 1 1  2 1 1  90\n", status=int(any(lacks)))
            self.assertEqual(["--contents" in answer.get("error", "") for answer in answers], lacks)
            self.assertIn("--contents all", self.warren("plan", "a.wrn", "-o", "a.svg", status=1).stderr)
            leaks = ["--contents", contents, "--leaks", "a.svg"]
            self.assertIn("--contents all", self.warren("compile", "room.obj", "-o", "b.wrn", *leaks, status=1).stderr)

    def test_volumes_are_listed_and_sound_goes_round_a_wall(self):
        self.write("more.obj", "o pool\n" + box((0, 0, 0), (2, 1, 2)) + "o wall\n" + box((1.9, 0, 0), (2.1, 3, 4)))
        self.write("rules.json", '{"rules": [{"object": "pool", "kind": "volume"}]}')
        self.warren("compile", "room.obj", "more.obj", "--config", "rules.json", "--origin=1,2,3", "-o", "a.wrn")
        (pool,) = json.loads(self.warren("info", "a.wrn", "--json").stdout)["volumes"]
        self.assertEqual((pool["name"], pool["bounds"], pool["properties"]), ("pool", [[0, 0, 0], [2, 1, 2]], {}))
        wet, dry, near, far, void = self.ask(
            "volumes 1 0.5 1\nvolumes 1 2 1\nsound 1 1 1  1 1 3\nsound 1 1 1  3 1 1\nsound 1 1 1  9 9 9\n"
        )
        self.assertEqual((wet, dry, void), ({"volumes": ["pool"]}, {"volumes": []}, {"distance": None}))
        self.assertEqual(near, {"distance": 2, "from": [1, 1, 3], "towards": [1, 1, 1], "doors": []})
        self.assertAlmostEqual(far["distance"], 2 * math.hypot(0.9, 3) + 0.2, delta=0.15)
        self.assertLess(math.dist(far["from"], (1.9, 1, 4)), 0.25)
        self.assertLess(math.dist(far["towards"], (2.1, 1, 4)), 0.25)

    def test_parts_are_listed_and_stay_as_a_line_leaves_them(self):
        leaf, deck = box((2, 0.01, 0.01), (2.04, 2.99, 4.99)), box((0.5, 0, 0.5), (1.5, 0.5, 1.5))
        self.write("more.obj", "o lift\n" + deck + "o front door\n" + leaf)
        rules = [{"object": "lift", "kind": "part"}, {"object": "*door", "kind": "door"}]
        self.write("rules.json", json.dumps({"rules": rules}))
        self.warren("compile", "room.obj", "more.obj", "--config", "rules.json", "--origin=1,2,3", "-o", "a.wrn")
        door, lift = json.loads(self.warren("info", "a.wrn", "--json").stdout)["parts"]
        self.assertEqual((door["name"], door["door"], door["hides"]), ("front door", True, True))
        self.assertEqual((lift["bounds"], lift["door"]), ([[0.5, 0, 0.5], [1.5, 0.5, 1.5]], False))

        across, down, sound = "ray 1 2 1  3 2 1", "ray 1 2 1  1 0 1", "sound 1 2 1  3 2 1"
        lines = [across, sound, "shut front door", across, sound, "open front door", across, "shift lift 0 1 0", down]
        free, heard, shut, stopped, unheard, _, free_again, _, raised = self.ask("\n".join(lines) + "\n")
        self.assertEqual((free, free_again, shut), ({"hit": False}, {"hit": False}, {"parts": [0]}))
        self.assertEqual((heard["distance"], unheard["distance"], stopped["part"]), (2, None, 0))
        self.assertEqual((raised["point"], raised["part"]), ([1, 1.5, 1], 1))
        answers = self.ask("shut lift\nshut\nshift lift 1 2\nshift hatch 1 2 3\n", status=1)
        self.assertEqual([list(answer) for answer in answers], [["error"]] * 4)

    def test_a_bad_line_gets_an_error_and_later_lines_an_answer(self):
        bad = ["fly 1 2 3", "locate 1 2", "locate 1 2 nan", "sphere -1 1 1 1 2 2 2", "view 1 1 1 1 1 1 90"]
        answers = self.ask("\n".join([*bad, "locate 1 1 1\r\n"]), status=1)
        self.assertEqual([list(answer) for answer in answers], [["error"]] * 5 + [["cell"]])

    def test_a_line_past_the_limit_gets_an_error_and_later_lines_an_answer(self):
        lines = ["locate 1 1 1".ljust(size) for size in [65536, 65537, 1 << 24, 12, 65537]]
        too_long = {"error": "the line is longer than the limit of 65536 bytes"}
        self.assertEqual(self.ask("\n".join(lines), status=1), [{"cell": 0}, too_long, too_long, {"cell": 0}, too_long])
        self.assertEqual(self.ask(lines[0]), [{"cell": 0}])

    def test_input_that_cannot_be_read_is_an_error(self):
        folder = os.open(self.folder, os.O_RDONLY)
        self.addCleanup(os.close, folder)
        self.assertIn("cannot be read", self.warren("query", "a.wrn", stdin=folder, status=1).stderr)

    def test_each_answer_comes_before_the_next_line(self):
        process = self.start("query", "a.wrn")
        for point, cell in [("1 1 1", 0), ("-1 1 1", None)]:
            print("locate", point, file=process.stdin, flush=True)
            self.assertEqual(json.loads(process.stdout.readline()), {"cell": cell})
