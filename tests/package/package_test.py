"""Builds games outside the checkout. Usage: package_test.py SOURCE BUILD HAS_VIEWER PREFIX_PATH"""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
from pathlib import Path

SOURCE, BUILD, PREFIX_PATH = Path(sys.argv[1]), Path(sys.argv[2]), ";".join(sys.argv[4:])
HAS_VIEWER = sys.argv[3] == "1"
WITHOUT_DEPENDENCIES = [
    f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON"
    for name in "assimp Boost Catch2 CLI11 draco FastFloat fmt meshoptimizer nlohmann_json pugixml TBB".split()
]


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == 0, done.stdout
    return done.stdout


class PackageTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="warren package ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.prefix, self.game, self.build = (self.folder / n for n in ("prefix", "game", "build"))
        run("cmake", "--install", BUILD, "--prefix", self.prefix)
        shutil.copytree(SOURCE / "samples/cmake_project", self.game)

    def configure(self, *options):
        prefixes = f"-DCMAKE_PREFIX_PATH={self.prefix};{PREFIX_PATH}"
        run("cmake", "-S", self.game, "-B", self.build, prefixes, *options)

    def play(self):
        log = run("cmake", "--build", self.build, "--parallel", str(os.cpu_count()))
        return "Compiling level" in log, run(self.build / "game", cwd=self.build)

    def test_an_installed_package_recompiles_a_level_only_when_an_input_changes(self):
        mesh, materials = self.game / "room.obj", self.game / "room.mtl"
        mesh.write_text("mtllib room.mtl\n" + mesh.read_text())
        materials.write_text("newmtl stone\n")
        self.configure(*WITHOUT_DEPENDENCIES)
        self.assertEqual(self.play(), (True, "the ceiling is at 3 m\n"))
        self.assertEqual(self.play(), (False, "the ceiling is at 3 m\n"))
        materials.write_text("newmtl brick\n")
        self.assertEqual(self.play(), (True, "the ceiling is at 3 m\n"))
        (self.game / "room.json").write_text('{"scale": 2}')
        self.assertEqual(self.play(), (True, "the ceiling is at 6 m\n"))

    def test_a_warning_is_in_the_log_of_the_build(self):
        (self.game / "room.json").write_text('{"rules": [{"object": "nothing", "kind": "clip"}]}')
        (self.game / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.21)\nproject(levels NONE)\nfind_package(warren REQUIRED)\n"
            "warren_add_level(room MESHES room.obj CONFIG room.json)\n"
        )
        self.configure(*WITHOUT_DEPENDENCIES)
        self.assertIn("[rule-matched-nothing]", run("cmake", "--build", self.build))

    def test_the_kit_for_trenchbroom_is_installed_and_its_map_compiles(self):
        kit = self.prefix / "share/warren/trenchbroom"
        self.assertTrue((kit / "warren/assets/textures/tools/clip.png").is_file())
        flags = "-o a.wrn --mesh a.glb --require-sealed --warnings-as-errors".split()
        run(self.prefix / "bin/warren", "compile", kit / "sample/maps/cistern.map", *flags, cwd=self.folder)

    @unittest.skipUnless(HAS_VIEWER, "the viewer was not built")
    def test_the_viewer_is_installed(self):
        self.assertIn("LEVEL", run(self.prefix / "bin/warren-viewer", "--help"))

    def test_a_git_url_gives_the_runtime_without_any_dependency(self):
        repository = self.folder / "repository"
        for name in ("cmake", "common", "formats", "runtime"):
            shutil.copytree(SOURCE / name, repository / name)
        shutil.copy(SOURCE / "CMakeLists.txt", repository)
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for command in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Copy"]):
            run("git", *identity, *command, cwd=repository)
        self.configure(f"-DWARREN_REPOSITORY=file://{repository}", *WITHOUT_DEPENDENCIES)
        self.assertEqual(self.play(), (True, "the ceiling is at 3 m\n"))

    def test_an_installed_package_gives_the_compiler(self):
        with open(self.game / "CMakeLists.txt", "a") as lists:
            lists.write("target_link_libraries(game PRIVATE warren::compiler)\n")
        shutil.copy(Path(__file__).with_name("compiling_game.cpp"), self.game / "main.cpp")
        shutil.copytree(self.game, self.build, ignore=shutil.ignore_patterns("CMakeLists.txt"))
        self.configure()
        self.assertEqual(self.play(), (True, "108 square metres\n"))

    def test_the_archives_hold_the_tool_and_the_headers(self):
        run("cpack", "-G", "TGZ", "-B", self.folder, cwd=BUILD)
        with tarfile.open(next(self.folder.glob("*.tar.gz"))) as archive:
            listings = ["\n".join(archive.getnames()) + "\n"]
        if shutil.which("dpkg-shlibdeps") and not PREFIX_PATH:
            run("cpack", "-G", "DEB", "-B", self.folder, cwd=BUILD)
            package = next(self.folder.glob("*.deb"))
            self.assertIn("libassimp", run("dpkg-deb", "--field", package, "Depends"))
            listings.append(run("dpkg-deb", "--contents", package))
        for listing in listings:
            for name in ("bin/warren", "include/warren/warren.h", "warrenConfig.cmake", "LICENSE"):
                self.assertIn(f"/{name}\n", listing)


unittest.main(argv=sys.argv[:1])
