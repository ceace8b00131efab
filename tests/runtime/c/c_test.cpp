#include "tests/runtime/c/caller.h"
#include "tests/support/catch.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace warren::test {

TEST_CASE("A program in C reaches the whole runtime", "[c]") {
  SceneBuilder builder;
  builder.rooms({{{0, 0, 0}, {4, 3, 4}}, {{4, 0, 1.5}, {5, 2, 2.5}}, {{5, 0, 0}, {9, 3, 4}}})
      .object("gate", SurfaceKind::Door)
      .face({{4.5, 0, 1.5}, {4.5, 2, 1.5}, {4.5, 2, 2.5}, {4.5, 0, 2.5}});
  builder.scene.markers.push_back({"spawn", Mat4d::translation({2, 1, 2}), {{"team", "red"}}});
  builder.scene.textureCoordinates.assign(builder.triangleCount(), {0, 0, 2, 0, 0, 4});
  const Compiled compiled(builder.scene);
  const std::vector<std::byte>& bytes = compiled.output.level;
  const TempFolder folder;
  const auto path =
      folder.write("rooms.wrn", {reinterpret_cast<const char*>(bytes.data()), bytes.size()});

  const int failedLine = callFromC(path.string().c_str(), bytes.data(), bytes.size());
  CHECK(failedLine == 0);
}

}  // namespace warren::test
