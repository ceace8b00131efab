// The three ways in which a .map lays a texture on a face.
#pragma once

#include <array>

#include "warren/geometry/vector.hpp"

namespace warren::map {

/// One texture coordinate, as a function of a point of the map.
struct TextureAxis {
  Vec3d direction;
  double offset = 0;

  double at(Vec3d point) const { return dot(direction, point) + offset; }
};

/// The first axis runs across the texture, and the second down it.
using TextureMapping = std::array<TextureAxis, 2>;

/// Valve 220 states the axes, and this stretches them. A scale of 0 stands for 1.
TextureMapping scaled(TextureMapping mapping, std::array<double, 2> scales);

/// Quake projects along whichever axis is nearest to the normal.
TextureMapping alongNearestAxis(Vec3d normal, std::array<double, 2> offsets, double degrees);

/// Quake 3's brush primitives give two rows of a matrix, which acts in the face's own plane.
TextureMapping inFacePlane(Vec3d normal, const std::array<Vec3d, 2>& rows);

/// Both results are the same on every platform, and are rounded so that right angles are exact.
std::array<double, 2> cosineAndSine(double degrees);

}  // namespace warren::map
