"""The files that a map editor loads."""

import json
import re

from tool import ToolTest, corridor


class MapTest(ToolTest):
    SETTINGS = [[], ["--config", "a.json", "--scale", "2"], ["--map-up", "y", "--map-units", "20"]]

    def setUp(self):
        super().setUp()
        self.write("a.json", '{"map_units": 40, "scale": 5}')

    def test_a_point_file_leads_from_the_start_to_the_hole(self):
        self.write("a.map", corridor(lid_end=1480))
        for flags in self.SETTINGS:
            line = "compile a.map -o a.wrn --require-sealed --leaks a.pts --origin=30,0,-60"
            told = self.warren(*line.split(), *flags, status=3).stderr
            x, y, z = map(int, re.search(r"leak: .* or (\d+) (\d+) (\d+) in the map", told).groups())
            self.assertTrue(1480 < x < 1512 and 2000 < y < 2128 and 127 < z < 145, (x, y, z))
            lines = self.read("a.pts").decode().splitlines()
            first, *_, (x, y, z) = [[float(word) for word in line.split()] for line in lines]
            self.assertEqual([round(x) for x in first], [1400, 2064, 24])
            self.assertTrue(1480 < x < 1512 and 2000 < y < 2128 and 127 < z < 145, (x, y, z))

    def test_a_portal_file_has_the_doorway_where_the_map_has_it(self):
        self.write("a.map", corridor(lid_end=1528))
        for flags in self.SETTINGS:
            line = "compile a.map -o a.wrn --require-sealed --leaks a.pts --origin=30,0,-60"
            self.warren(*line.split(), *flags)
            self.assertEqual(self.read("a.pts"), b"")
            self.warren("export", "a.wrn", "-o", "a.prt", *flags)
            info = json.loads(self.warren("info", "a.wrn", "--json").stdout)
            self.assertEqual(info["doors"], ["func_door:gate"])
            form, cells, count, *portals = self.read("a.prt").decode().splitlines()
            self.assertEqual([form, int(cells)], ["PRT1", info["cells"]])
            self.assertEqual([int(count), len(portals)], [info["portals"]] * 2)

            boxes = []
            for portal in portals:
                corners = [map(float, text.split()) for text in re.findall(r"\((.*?)\)", portal)]
                self.assertEqual(int(portal.split()[0]), len(corners))
                boxes.append([(round(min(axis)), round(max(axis))) for axis in zip(*corners)])
            in_door = [across for (low, high), *across in boxes if 1256 <= low == high <= 1264]
            self.assertIn([(2000, 2128), (0, 128)], in_door)

    def test_a_plan_is_labelled_in_the_units_of_the_map(self):
        self.write("a.map", corridor(lid_end=1528))
        self.warren(*"compile a.map -o a.wrn --map-units 40 --scale 2".split())
        self.warren("plan", "a.wrn", "-o", "a.svg")
        for label in [">x 1200<", ">y 2100<", "floor at z = 0 units"]:
            self.assertIn(label, self.read("a.svg").decode())
