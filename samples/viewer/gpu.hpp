// The OpenGL objects that the renderer uses. They are freed with the window's context.
#pragma once

#include <epoxy/gl.h>

#include "samples/viewer/camera.hpp"

namespace viewer {

/// 0xRRGGBBAA, in sRGB.
using Colour = uint32_t;

/// Positions, and optionally a colour for each and indices into them.
class Mesh {
 public:
  Mesh();

  void upload(std::span<const Vec3> positions, std::span<const Colour> colours = {},
              std::span<const uint32_t> indices = {});
  /// Draws `count` corners from the `first` on.
  void draw(GLenum mode, uint32_t first, uint32_t count) const;

 private:
  GLuint array_ = 0;
  std::array<GLuint, 3> buffers_{};
  bool hasColours_ = false, hasIndices_ = false;
};

/// Shades flat faces from their positions alone, as a level stores no normals.
class Shader {
 public:
  Shader();

  /// Draws as far as `farthest` metres, and dims over about `lightRange`.
  void use(const Camera& camera, float farthest, float lightRange) const;
  /// Sets what takes the next meshes into the world.
  void place(const warren::Mat4& placement) const;
  /// Multiplies the colours of the mesh. Lines cannot be lit.
  void paint(Colour colour, bool isLit = true) const;

 private:
  GLuint program_;
};

}  // namespace viewer
