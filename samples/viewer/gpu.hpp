// The OpenGL objects that the renderer uses. Each must go before the window does.
#pragma once

#include <epoxy/gl.h>

#include <utility>

#include "samples/viewer/camera.hpp"

namespace viewer {

/// 0xRRGGBBAA, in sRGB.
using Colour = uint32_t;

/// Owns an OpenGL object.
class GlObject {
 public:
  GlObject(GLuint name, void (*destroy)(GLuint)) : name_(name), destroy_(destroy) {}
  GlObject(GlObject&& other) noexcept
      : name_(std::exchange(other.name_, 0)), destroy_(other.destroy_) {}
  ~GlObject() { destroy_(name_); }

  operator GLuint() const { return name_; }

 private:
  GLuint name_;
  void (*destroy_)(GLuint);
};

/// The pixels are RGBA, in rows from the top down. `channelType` is GL_UNSIGNED_BYTE or the like.
GlObject makeTexture(int width, int height, GLenum channelType, const void* pixels);

/// How a material is drawn with its image.
struct Look {
  GLuint texture = 0;
  float opacity = 1;
  bool blends = false;
  bool hasHoles = false;
  bool isLit = true;
};

/// Positions, and optionally a colour for each and indices into them.
class Mesh {
 public:
  Mesh();

  void upload(std::span<const Vec3> positions, std::span<const Colour> colours = {},
              std::span<const uint32_t> indices = {});
  /// Takes one for each position.
  void uploadTextureCoordinates(std::span<const warren::UV> coordinates);
  /// Draws `count` corners from the `first` on.
  void draw(GLenum mode, uint32_t first, uint32_t count) const;

 private:
  GlObject array_, positions_, colours_, coordinates_, indices_;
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
  void paint(const Look& look) const;

 private:
  GlObject program_;
};

}  // namespace viewer
