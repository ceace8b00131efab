"""`warren compile` as a build pipeline meets it."""

import json
import math
import os
import resource
import signal
import subprocess

from tool import CEILING, FAR_WALL, WARREN, ToolTest, pillar_hall, room


class Reports(ToolTest):
    def test_report_and_info_describe_the_level(self):
        self.warren("compile", "room.obj", "-o", "a.wrn", "--report", "a.json", "--require-sealed")
        report = json.loads(self.read("a.json"))
        info = json.loads(self.warren("info", "a.wrn", "--json").stdout)
        known = {"triangles": 12, "area": 94, "bounds": [[0, 0, 0], [4, 3, 5]], "sealed": True}
        self.assertEqual({key: info[key] for key in known}, known)
        self.assertEqual({key: report[key] for key in info}, info)
        self.assertEqual((report["leaks"], report["warnings"]), ([], []))
        self.assertIn("pvs", [stage["name"] for stage in report["stages"]])

    def test_a_leak_stops_only_a_compile_that_requires_a_seal(self):
        self.write("open.obj", room(without=FAR_WALL))
        command = ["compile", "open.obj", "-o", "a.wrn", "--seed=2,1,2", "--report", "a.json"]
        self.assertIn("hole", self.warren(*command, "--require-sealed", status=3).stderr)
        self.assertNotIn("a.wrn", self.names())
        (leak,) = json.loads(self.read("a.json"))["leaks"]
        self.assertAlmostEqual(leak["area"], 12, delta=0.1)
        self.assertLess(math.dist(leak["position"], (2, 1.5, 5)), 0.1)
        self.warren(*command)
        self.assertIn("a.wrn", self.names())

    def test_an_open_sky_and_a_guessed_seed_are_notes(self):
        self.write("open.obj", room(without=CEILING))
        command = ["compile", "open.obj", "-o", "a.wrn", "--report", "a.json", "--warnings-as-errors"]
        self.assertIn("note: the level is open to the sky", self.warren(*command).stderr)
        report = json.loads(self.read("a.json"))
        self.assertEqual([note["code"] for note in report["notes"]], ["seed-guessed", "open-sky"])
        self.assertEqual((report["open_sky"], report["seeds_guessed"], len(report["leaks"])), (True, True, 1))
        self.warren(*command, "--require-sealed", status=3)

    def test_detail_is_counted_unless_it_is_turned_off(self):
        self.write("hall.obj", pillar_hall(4))
        for flags, count in [([], 16 * 12), (["--no-auto-detail"], 0)]:
            self.warren("compile", "hall.obj", "-o", "a.wrn", "--report", "a.json", *flags)
            self.assertEqual(json.loads(self.read("a.json"))["detail_triangles"], count)

    def test_warnings_are_quiet_or_fatal_on_request(self):
        self.write("a.json", '{"rules": [{"object": "nothing*", "kind": "clip"}]}')
        command = ["compile", "room.obj", "-o", "a.wrn", "--config", "a.json", "--quiet"]
        failed = self.warren(*command, "--warnings-as-errors", status=1)
        self.assertIn("rule-matched-nothing", failed.stderr)
        self.assertNotIn("a.wrn", self.names())
        self.assertEqual(self.warren(*command).stderr, "")

    def test_flags_override_the_file_and_the_defaults_change_nothing(self):
        self.write("double.json", '{"scale": 2}')
        self.write("defaults.json", self.warren("defaults").stdout)
        self.warren("compile", "room.obj", "-o", "plain.wrn")
        for flags, is_plain in [
            (["defaults.json"], True),
            (["double.json", "--scale=1"], True),
            (["double.json"], False),
        ]:
            self.warren("compile", "room.obj", "-o", "a.wrn", "--config", *flags)
            self.assertEqual(self.read("a.wrn") == self.read("plain.wrn"), is_plain)

    def test_names_cannot_drive_the_terminal(self):
        name = 'wall\x1b[2J\\"'
        self.write("open.obj", f"o {name}\n" + room(without=FAR_WALL))
        command = ["compile", "open.obj", "-o", "a.wrn", "--seed=2,1,2", "--report", "a.json"]
        told = self.warren(*command).stderr
        self.assertIn("wall\\x1b[2J", told)
        self.assertEqual(json.loads(self.read("a.json"))["leaks"][0]["objects"], [name])


class Pipelines(ToolTest):
    def test_bytes_do_not_depend_on_folder_time_locale_or_threads(self):
        self.write("hall.obj", pillar_hall(6))
        self.write("é b/hall.obj", pillar_hall(6))
        os.utime(self.folder / "é b/hall.obj", (1, 1))
        self.warren("compile", "hall.obj", "-o", "a.wrn", "--threads", "1")
        self.warren(
            *["compile", self.folder / "é b/hall.obj", "-o", "b.wrn", "--threads", "8"],
            cwd=self.folder / "é b",
            env={**os.environ, "LC_ALL": "de_DE.UTF-8", "TZ": "Asia/Tokyo"},
        )
        self.assertEqual(self.read("a.wrn"), self.read("é b/b.wrn"))

    def test_ninja_rebuilds_when_any_file_that_was_read_changes(self):
        inputs = ["my room.obj", "the $1.mtl", "a.json"]
        self.write(inputs[0], "mtllib the $1.mtl\nusemtl stone\n" + room())
        self.write(inputs[1], "newmtl stone\n")
        self.write(inputs[2], "{}")
        self.write(
            "build.ninja",
            f"rule level\n  command = '{WARREN}' compile 'my room.obj' -o $out --config a.json"
            " --depfile a.d\n  depfile = a.d\nbuild a.wrn: level\n",
        )

        def rebuilds():
            return b"no work" not in subprocess.check_output(["ninja"], cwd=self.folder)

        self.assertTrue(rebuilds())
        for name in inputs:
            self.assertFalse(rebuilds())
            os.utime(self.folder / name, (2**32, 2**32))
            self.assertTrue(rebuilds(), name)
            os.utime(self.folder / name, (1, 1))


class Failures(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("a.wrn", "the old level")

    def assert_nothing_lost(self, *others):
        self.assertEqual(self.read("a.wrn"), b"the old level")
        self.assertEqual(self.names(), sorted(["a.wrn", "room.obj", *others]))

    def test_bad_input_names_the_file_and_the_cause(self):
        self.write("bare.obj", "v 0 0 0\n")
        self.write("nan.obj", room().replace("v 0 0 0", "v nan 0 0"))
        for name, cause in [("gone.obj", "No such"), ("bare.obj", "no faces"), ("nan.obj", "finite")]:
            told = self.warren("compile", name, "-o", "a.wrn", status=1).stderr
            self.assertRegex(told, f"^warren: {name}.*{cause}.*\n$")
        self.assert_nothing_lost("bare.obj", "nan.obj")

    def test_wrong_usage_has_its_own_status(self):
        command = ["compile", "room.obj", "-o", "a.wrn"]
        for wrong in [[], ["bake"], command[:2], [*command, "--vis=best"], [*command, "--seed=1,2"]]:
            self.warren(*wrong, status=2)
        self.assert_nothing_lost()

    def test_an_input_is_never_overwritten(self):
        self.warren("compile", "room.obj", "-o", "./room.obj", status=1)
        self.assertEqual(self.read("room.obj").decode(), room())

    def test_an_unwritable_output_is_reported_before_any_mesh_is_read(self):
        # Not even root can make a file in /proc.
        for flags in (["-o", "/proc/a.wrn"], ["-o", "a.wrn", "--report", "/proc/a.json"]):
            told = self.warren("compile", "gone.obj", *flags, status=1).stderr
            self.assertRegex(told, r"^warren: /proc/a\.\w+: cannot be written")
        self.assert_nothing_lost()

    def test_a_write_that_runs_out_of_room_keeps_the_old_level(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

        result = self.warren("compile", "room.obj", "-o", "a.wrn", status=1, preexec_fn=limit)
        self.assertIn("a.wrn: cannot be written", result.stderr)
        self.assert_nothing_lost()

    def test_progress_reaches_a_pipe_and_an_interrupt_keeps_the_old_level(self):
        self.write("hall.obj", pillar_hall(60))
        process = self.start(
            *["compile", "hall.obj", "-o", "a.wrn", "--cell-budget=16000", "--vis-effort=1000"]
        )
        self.assertRegex(process.stderr.readline(), r"s +\w+ +\d+%")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), -signal.SIGINT)
        self.assert_nothing_lost("hall.obj")
