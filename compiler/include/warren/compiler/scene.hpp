// The compiler's input: plain triangles, in metres with Y up.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "warren/geometry/transform.hpp"
#include "warren/source.hpp"
#include "warren/surface.hpp"

namespace warren {

/// Input past these limits is refused.
inline constexpr uint64_t kMaxTriangles = 50'000'000;
inline constexpr double kMaxLevelSize = 1e6;  ///< The size in metres, along any axis.

/// Custom properties, which the game can look up by key.
using Properties = std::map<std::string, std::string>;
/// Properties that many objects have, such as those of a mesh. Null stands for none.
using SharedProperties = std::shared_ptr<const Properties>;

struct SceneObject {
  std::string name;
  ObjectSource source{};
  Properties properties{};
  /// The game may move it or switch it off. Its triangles are drawn and collide as their kinds say,
  /// so glass stays glass and clip stays clip, but none of them seals or hides. Its volume stays
  /// where it is. Without this flag, an object's triangles of the kinds Part and Door are still a
  /// part, and its others are fixed.
  bool isPart = false;
  /// The point that it turns about as a part, in the vertices' coordinates. If unset, it is the
  /// centre of the part's bounds.
  std::optional<Vec3d> pivot{};
  /// More properties, which are held once however many objects have them. Where a key repeats,
  /// `properties` comes first, and then these in order.
  std::vector<SharedProperties> sharedProperties{};
};

struct SceneMaterial {
  std::string name;
  MaterialSource source{};
  Properties properties{};
};

/// What a set of triangles has in common.
struct SceneSurface {
  /// An index into Scene::objects. An object's door triangles are one door, and so for a volume.
  uint32_t object = 0;
  uint32_t material = 0;  ///< An index into Scene::materials.
  SurfaceKind kind = SurfaceKind::Solid;
  /// Collision layers. If unset, kSkyLayer for sky and kDefaultLayer for the rest.
  std::optional<uint32_t> layers{};
  /// The triangles are visible from behind too, as see-through ones and decoration always are.
  bool twoSided = false;
  /// The compiler never takes it for detail. It matters only to the kinds that seal.
  bool isStructure = false;
  uint32_t primitive = kNone;  ///< An index into the `primitives` of the object's glTF mesh.
  /// For the kind Door: the triangles would be see-through or undrawn if they were no door's, so
  /// they stop bodies and not sight.
  bool isClear = false;
};

struct SceneTriangle {
  /// Indices into Scene::vertices, which run counter-clockwise as seen from the front.
  std::array<uint32_t, 3> corners{};
  uint32_t surface = 0;  ///< An index into Scene::surfaces.
};

/// A named point that the game can look up.
struct SceneMarker {
  std::string name;
  Mat4d transform{};
  Properties properties{};
  bool isSeed = false;  ///< It stands in playable space, or on a floor of it.
};

/// The triangles need not be closed, welded or free of overlaps. Names are UTF-8 and may repeat.
struct Scene {
  std::vector<Vec3d> vertices;
  std::vector<SceneTriangle> triangles;
  /// Empty, or for each triangle the u and v of its three corners.
  std::vector<std::array<float, 6>> textureCoordinates;
  /// These three start with one default entry, which is all that bare triangles need.
  std::vector<SceneSurface> surfaces{SceneSurface{}};
  std::vector<SceneObject> objects{SceneObject{"level"}};
  std::vector<SceneMaterial> materials{SceneMaterial{"default"}};
  std::vector<SceneMarker> markers;
};

}  // namespace warren
