"""Holds the kit for TrenchBroom to the conventions of the reader and of the walk-through."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path

from tool import ToolTest, brush

ROOT = Path(__file__).parents[3]
KIT = ROOT / "trenchbroom/warren"
SAMPLE = ROOT / "trenchbroom/sample"
CONFIG = json.loads((KIT / "GameConfig.cfg").read_text())
FGD = (KIT / CONFIG["entities"]["definitions"][0]).read_text()

# This is the part of the grammar of TrenchBroom's FgdParser that the kit uses.
TEXT = r'"[^"\n]*"'
OPTIONS = rf"=\s*\[(?:\s*(?:\d+|{TEXT}) : {TEXT}(?: : \d)?)+\s*\]"
KEY = rf"(\w+)\(\w+\)(?: : {TEXT}(?: :(?: -?\d+| {TEXT})?(?: : {TEXT})?)?)?(?: {OPTIONS})?"
CLASS = (
    r"@(?P<type>Base|Solid|Point)Class(?P<header>(?: (?:base|color|size|model)\([^()]*\))*)"
    rf" = (?P<name>\w+)(?: : {TEXT})?\s*\[(?P<keys>(?:\s*{KEY})*)\s*\]"
)
CLASSES = {match["name"]: match for match in re.finditer(CLASS, FGD)}

# What a plain brush of each class becomes: its kind, and whether it is a part.
BRUSH_CLASSES = {
    ("solid", False): "worldspawn func_group func_detail",
    ("see-through", False): "func_detail_fence",
    ("decoration", False): "func_illusionary",
    ("door", True): "func_areaportal",
    ("detail", True): "func_wall func_door func_door_rotating func_plat func_button",
    ("volume", False): "trigger_multiple trigger_teleport",
}
TOOL_KINDS = {"areaportal": "door", "caulk": "occluder", "clip": "clip", "origin": None, "skip": "clip", "trigger": "volume"}


def keys_of(name):
    bases = re.search(r"base\((.*?)\)", CLASSES[name]["header"])
    inherited = [keys_of(base) for base in bases[1].split(", ")] if bases else []
    return set(re.findall(KEY, CLASSES[name]["keys"])).union(*inherited)


def strings_in(*folders):
    text = "".join(file.read_text() for folder in folders for file in (ROOT / folder).rglob("*.?pp"))
    return set(re.findall(r'"(\w+)"', text))


def cube(place, texture):
    return brush((64 * place, 0, 0), (64 * place + 32, 32, 32)).replace(") a ", f") {texture} ")


class KitTest(ToolTest):
    def compile_entities(self, entities):
        """Takes each entity's keys and texture. Returns the report, and the kind of each texture."""
        text = f"// Game: {CONFIG['name']}\n"
        for place, (keys, texture) in enumerate([({"classname": "worldspawn"}, "wall"), *entities]):
            text += "{\n" + "".join(f'"{key}" "{value}"\n' for key, value in keys.items()) + cube(place, texture) + "}\n"
        self.write("a.map", text)
        report = self.compile("a.map")
        return report, {surface["material"]: surface["kind"] for surface in report["surfaces"]}

    def test_the_fgd_has_nothing_but_classes_and_comments(self):
        self.assertEqual(re.sub(rf"{CLASS}|//.*", "", FGD).strip(), "")

    def test_each_brush_class_becomes_what_the_fgd_says(self):
        expected = {name: result for result, names in BRUSH_CLASSES.items() for name in names.split()}
        self.assertEqual(set(expected), {name for name, match in CLASSES.items() if match["type"] == "Solid"})
        report, kinds = self.compile_entities([({"classname": name}, name) for name in expected])
        parts = {part["name"] for part in report["parts"]}
        self.assertEqual({name: (kinds[name], name in parts) for name in expected}, expected)

    def test_each_choice_of_kind_is_taken(self):
        choices = re.findall(r'^ +"([\w-]+)" :', CLASSES["Brushes"]["keys"], re.MULTILINE)
        self.assertIn("door", choices)
        report, _ = self.compile_entities([({"classname": "func_wall", "warren_kind": kind}, kind) for kind in choices])
        self.assertNotIn("warren_kind", json.dumps(report["warnings"]))

    def test_each_key_is_read_and_each_class_that_moves_is_offered(self):
        known = strings_in("compiler/import", "compiler/support", "samples/viewer")
        for name in CLASSES:
            self.assertLessEqual(keys_of(name), known, name)
        moving = {name for name in strings_in("samples/viewer") if name.startswith("func_")}
        self.assertLessEqual(moving, set(CLASSES))

    def test_each_tool_texture_has_its_kind_and_a_tag(self):
        tools = {file.stem for file in (KIT / "assets/textures/tools").iterdir()}
        self.assertEqual(tools, set(TOOL_KINDS))
        _, kinds = self.compile_entities([({"classname": "func_group"}, f"tools/{name}") for name in tools])
        self.assertEqual({name: kinds.get(f"tools/{name}") for name in tools}, TOOL_KINDS)
        tags = CONFIG["tags"]["brush"] + CONFIG["tags"]["brushface"]
        self.assertLessEqual(tools, {tag.get("material", tag["pattern"]).removeprefix("tools/") for tag in tags})

    def test_each_tag_matches_something_that_the_reader_knows(self):
        for tag in CONFIG["tags"]["brush"]:
            self.assertTrue(any(fnmatch(name, tag["pattern"]) for name in CLASSES), tag)
        names = [tag["pattern"].replace("*", "a") for tag in CONFIG["tags"]["brushface"]]
        _, kinds = self.compile_entities([({"classname": "func_group"}, name) for name in names])
        self.assertEqual([name for name in names if kinds.get(name) == "solid"], [])

    def test_the_sample_uses_only_what_the_kit_offers(self):
        text = (SAMPLE / "maps/cistern.map").read_text()
        for lines in re.findall(r'(?:^".*\n)+', text, re.MULTILINE):
            keys = dict(re.findall(r'"(.*)" "(.*)"', lines))
            self.assertLessEqual(set(keys) - {"classname", "origin", "mapversion"}, keys_of(keys["classname"]))

    def test_each_profile_compiles_the_sample(self):
        game = shutil.copytree(SAMPLE, self.folder / "my game")
        variables = {
            "GAME_DIR_PATH": str(game),
            "MAP_DIR_PATH": str(game / "maps"),
            "WORK_DIR_PATH": str(game / "maps"),
            "MAP_BASE_NAME": "cistern",
            "MAP_FULL_NAME": "cistern.map",
            **{tool["name"]: tool["name"] for tool in CONFIG["compilationTools"]},
        }
        level = game / "maps/cistern.wrn"
        # TrenchBroom exports no `// Game:` line, and without it this texture would mean Quake 3.
        exported = re.sub(r"// Game:.*\n", "", (game / "maps/cistern.map").read_text())
        exported = exported.replace(" tools/trigger ", " common/trigger ")

        def filled(text):
            return re.sub(r"\$\{(\w+)\}", lambda match: variables[match[1]], text)

        for profile in json.loads((KIT / "CompilationProfiles.cfg").read_text())["profiles"]:
            folder = Path(filled(profile["workdir"]))
            for task in profile["tasks"]:
                if task["type"] == "export":
                    Path(filled(task["target"])).write_text(exported)
                    continue
                words = [word for word in shlex.split(filled(task["parameters"])) if word != "--watch"]
                if filled(task["tool"]) == "warren":
                    self.warren(*words, "--require-sealed", "--warnings-as-errors", cwd=folder)
                else:
                    self.assertEqual(folder / words[0], level)
            level.unlink()
            level.with_suffix(".glb").unlink()

    def test_the_images_are_what_their_generator_draws(self):
        subprocess.run([sys.executable, "-B", KIT.parent / "draw_textures.py", self.folder], check=True)
        drawn, kept = ({file.relative_to(top): file.read_bytes() for file in top.rglob("*.png")} for top in (self.folder, KIT.parent))
        self.assertIn(Path("warren", CONFIG["icon"]), kept)
        self.assertTrue(drawn == kept, "run trenchbroom/draw_textures.py trenchbroom")
