"""`warren compile` as a build pipeline meets it."""

import json
import math
import os
import resource
import signal

from tool import CEILING, FAR_WALL, ToolTest, box, pillar_hall, room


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

    def test_surfaces_are_listed_by_material_and_kind(self):
        self.write("hall.obj", room() + "o UCX_crate\nusemtl wood\n" + box((1, 0, 1), (2, 1, 2)))
        expected = [
            {"material": "default", "kind": "solid", "triangles": 12, "area": 94},
            {"material": "wood", "kind": "clip", "triangles": 12, "area": 6},
        ]
        self.assertEqual(self.compile("hall.obj")["surfaces"], expected)

    def test_a_distant_level_is_refused_with_the_origin_that_cures_it(self):
        self.write("distant.obj", box((200000, 0, 0), (200004, 4, 6), inward=True))
        command = ["compile", "distant.obj", "-o", "a.wrn"]
        self.assertIn("--origin=200002,2,3", self.warren(*command, "--quiet", status=1).stderr)
        self.assertNotIn("a.wrn", self.names())
        self.warren(*command, "--origin=200002,2,3", "--warnings-as-errors")
        allowed = self.compile("distant.obj", "--allow", "far-from-origin")["allowed"]
        self.assertEqual([loss["code"] for loss in allowed], ["far-from-origin"])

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
        self.assertEqual(self.warren(*command[:-1], "-q").stderr, "")

    def test_a_warning_is_accepted_by_its_code_or_for_some_objects(self):
        self.write("a.obj", "".join(f"o pool:{name}\n" + box((1, 0, 1), (2, 1, 2), without=0) for name in "ab"))
        command = ["room.obj", "a.obj", "--seed=3,1,3", "--warnings-as-errors"]
        rules = [{"object": "pool*", "kind": "volume"}]
        for flags, in_file, left in [
            ([], [], "ab"),
            (["lines-ignored", "volume-not-closed:pool"], [], "ab"),
            (["volume-not-closed:pool:a"], [], "b"),
            (["volume-not-closed:pool:a"], ["volume-not-closed:*:B"], ""),
            (["volume-not-closed"], [], ""),
        ]:
            allowing = [word for flag in flags for word in ("--allow", flag)]
            report = self.compile(*allowing, *command, rules=rules, allow=in_file, status=1 if left else 0)
            self.assertEqual([warning["object"] for warning in report["warnings"]], [f"pool:{name}" for name in left])
            self.assertEqual(len(report["allowed"]), 2 - len(left))

    def test_an_accepted_note_is_not_printed_and_an_unknown_code_is_refused(self):
        command = ["compile", "room.obj", "-o", "a.wrn"]
        self.assertIn("[seed-guessed]", self.warren(*command).stderr)
        self.assertNotIn("[seed-guessed]", self.warren(*command, "--allow=seed-guessed").stderr)
        self.assertIn('mean "seed-guessed"?', self.warren(*command, "--allow=seed-gessed:a", status=2).stderr)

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

    def test_a_report_to_an_open_descriptor_is_added_to_its_log(self):
        os.symlink("/dev/stdout", self.folder / "link")
        for mode in "aw":
            with open(self.folder / f"{mode}.log", mode) as log:
                for name in ["/dev/stdout", f"/dev/fd/{log.fileno()}", "link"]:
                    print("step", file=log, flush=True)
                    self.warren("compile", "room.obj", "-o", "a.wrn", "--report", name, stdout=log, pass_fds=[log.fileno()])
            steps = self.read(f"{mode}.log").split(b"step\n")[1:]
            self.assertEqual([json.loads(step)["triangles"] for step in steps], [12] * 3)

    def test_a_file_that_is_replaced_keeps_its_mode(self):
        self.compile("room.obj")
        modes = {"a.wrn": 0o600, "a.json": 0o664}
        for name, mode in modes.items():
            os.chmod(self.folder / name, mode)
        self.assertEqual(self.compile("room.obj", scale=2)["area"], 4 * 94)
        self.assertEqual({name: (self.folder / name).stat().st_mode & 0o777 for name in modes}, modes)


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
