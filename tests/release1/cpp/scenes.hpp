// Scenes with known answers, and a folder to write them in.
#pragma once

#include <filesystem>
#include <stdexcept>

#include "warren/compiler/compile.hpp"
#include "warren/warren.hpp"

namespace release1 {

using namespace warren;

/// What is added next belongs to a new object. Its index is the count of objects so far.
void addObject(Scene& scene, const std::string& name, SceneSurface surface = {});
/// Counter-clockwise from the front. It becomes the triangles 0 1 2 and 0 2 3.
void addQuad(Scene& scene, const std::array<Vec3d, 4>& corners);
/// A closed box that faces outward.
void addBlock(Scene& scene, const Boundsd& box);
/// A closed box that faces inward. Its last two triangles are the wall at the greatest z.
void addRoom(Scene& scene, const Boundsd& box);

/// One room of 4 x 3 x 4 m, from the origin, with the default names.
Scene roomScene();

/// A hall of 12 x 3 x 6 m, from the origin. A partition from x = 5.9 to 6.1 divides it, with a
/// doorway from z = 2.5 to 3.5 that is 2 m high. Its objects are these:
enum HouseObject : uint32_t {
  kHall,
  kPartition,
  kGate,      ///< A door across the doorway, at x = 6.
  kStep,      ///< A block 0.25 m high, from x = 3 to 5 and z = 4 to 6.
  kCrate,     ///< A wooden cube on kCrateLayer, from (10, 0, 2.5) to (11, 1, 3.5).
  kPane,      ///< See-through, at x = 8, from z = 0 to 1. It faces east, as the next three do.
  kBarrier,   ///< Clip, at x = 9.
  kBanner,    ///< Decoration, at x = 10.
  kSketch,    ///< Ignored, at x = 11.
  kSkylight,  ///< Sky, at y = 2.9, from x = 1 to 2 and z = 0 to 1.
  kHouseObjects
};
inline constexpr uint32_t kWood = 1;
inline constexpr uint32_t kCrateLayer = 1U << 3;
inline constexpr Vec3 kWest{2, 1.5F, 3}, kEast{9, 1.5F, 3};
inline constexpr std::array<uint8_t, 1> kShut{1};

Scene houseScene();

template <class T>
T orThrow(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

/// A level with the bytes that it views.
struct Compiled {
  explicit Compiled(const Scene& scene, const CompileSettings& settings = {})
      : output(orThrow(compile(scene, settings))), level(orThrow(Level::view(output.level))) {}

  Compilation output;
  Level level;
};

const Compiled& house();
/// A slab whose top is the square within 1 m of the origin in x and z, at y = 0.
const Compiled& deck();

class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  std::filesystem::path write(const char* name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace release1
