"""--watch, with files saved in the ways that editors save them."""

import json
import queue
import threading

from tool import ToolTest, box, corridor

PATIENCE = 60


class WatchTest(ToolTest):
    def watch(self, *arguments):
        """Starts the tool, and returns what its first compile printed."""
        process = self.start("compile", *arguments, "-o", "a.wrn", "--watch")
        self.lines = queue.Queue()
        reader = threading.Thread(target=lambda: [self.lines.put(line) for line in process.stderr])
        reader.start()
        self.addCleanup(reader.join)
        self.addCleanup(process.kill)
        return self.next_round()

    def next_round(self):
        text = ""
        while "watching" not in text:
            text += self.lines.get(timeout=PATIENCE)
        return text

    def save(self, name, text):
        """Saves by renaming, and returns what the compile printed."""
        self.write("saving.tmp", text)
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / "saving.tmp").rename(self.folder / name)
        return self.next_round()

    def height(self):
        return json.loads(self.warren("info", "a.wrn", "--json").stdout)["bounds"][1][1]

    def test_a_bad_save_keeps_the_level_and_a_good_one_replaces_it(self):
        self.watch("room.obj")
        level = self.read("a.wrn")
        self.assertIn("warren: room.obj", self.save("room.obj", "f 1 2 3\n"))
        self.assertEqual(self.read("a.wrn"), level)
        self.write("room.obj", box((0, 0, 0), (4, 7, 5), inward=True))
        self.next_round()
        self.assertEqual(self.height(), 7)

    def test_settings_are_read_again_and_flags_still_override_them(self):
        self.write("s.json", "{")
        self.assertIn("warren: s.json", self.watch("room.obj", "--config", "s.json", "--up", "y"))
        self.save("s.json", '{"scale": 2, "up": "z"}')
        self.assertEqual(self.height(), 6)

    def test_it_follows_a_file_that_an_input_comes_to_name(self):
        self.watch("room.obj")
        named = "mtllib new/a.mtl\n" + self.read("room.obj").decode()
        self.assertIn("missing-material-file", self.save("room.obj", named))
        self.assertNotIn("missing-material-file", self.save("new/a.mtl", "newmtl stone\n"))

    def test_it_follows_a_texture_that_appears_damaged_and_then_goes(self):
        self.write("a.map", corridor(1528))
        (self.folder / "Textures").mkdir()
        self.assertIn("missing-texture", self.watch("a.map", "--mesh", "a.glb"))
        self.assertIn("A.png", self.save("Textures/A.png", "This is no image."))
        (self.folder / "Textures/A.png").unlink()
        self.assertIn("missing-texture", self.next_round())

    def test_outputs_and_other_files_start_no_compile(self):
        self.write("a.map", corridor(1528))
        self.watch("a.map", "--mesh", "a.glb")
        self.write("notes.txt", "")
        with self.assertRaises(queue.Empty):
            self.lines.get(timeout=0.7)

    def test_help_and_wrong_usage_do_not_wait(self):
        self.warren("compile", "--watch", "--help", timeout=PATIENCE)
        self.warren("compile", "room.obj", "--watch", status=2, timeout=PATIENCE)
