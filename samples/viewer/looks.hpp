// A map's textures, from the .glb that was written with its level.
#pragma once

#include <string>
#include <vector>

#include "samples/viewer/gpu.hpp"

namespace viewer {

class Looks {
 public:
  /// It is empty unless the level is a map that was compiled with a mesh, and that file is there.
  /// Throws a std::runtime_error if the file is damaged.
  Looks(const warren::Level& level, const std::string& meshPath);

  bool empty() const { return textures_.empty(); }
  /// The look of one of the level's materials, or null.
  const Look* find(uint32_t material) const;

 private:
  std::vector<GlObject> textures_;
  std::vector<Look> looks_;
};

}  // namespace viewer
