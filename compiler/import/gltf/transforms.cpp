#include "compiler/import/gltf/transforms.hpp"

#include "compiler/import/gltf/accessor.hpp"

namespace warren::gltf {
namespace {

/// A pose scales first, then rotates, then translates.
struct Pose {
  std::array<double, 3> translation{0, 0, 0};
  std::array<double, 4> rotation{0, 0, 0, 1};  ///< A quaternion, with its real part last.
  std::array<double, 3> scale{1, 1, 1};

  Mat4d matrix() const {
    const Vec3d axis{rotation[0], rotation[1], rotation[2]};
    const double real = rotation[3];
    // Rounding leaves a quaternion slightly off unit length, which would scale the node.
    const double norm = dot(axis, axis) + real * real;
    auto turn = [&](Vec3d v) {
      return norm == 0 ? v : v + cross(axis, cross(axis, v) + v * real) * (2 / norm);
    };
    return Mat4d::fromAxes(turn({scale[0], 0, 0}), turn({0, scale[1], 0}), turn({0, 0, scale[2]}),
                           {translation[0], translation[1], translation[2]});
  }
};

}  // namespace

Mat4d localTransform(const JsonValue& node) {
  if (const JsonValue elements = node["matrix"]) {
    Mat4d m;
    elements.read(m.elements);
    return Mat4d::fromAxes(m.column(0), m.column(1), m.column(2), m.column(3));
  }
  Pose pose;
  node["translation"].read(pose.translation);
  node["rotation"].read(pose.rotation);
  node["scale"].read(pose.scale);
  return pose.matrix();
}

std::vector<Mat4d> instanceTransforms(Asset& asset, const JsonValue& node) {
  const JsonValue attributes = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
  std::vector<Pose> poses;
  auto read = [&]<size_t Width>(std::string_view name, std::array<double, Width> Pose::*part) {
    if (!attributes[name]) return;
    const Components components = readAccessor(asset, attributes[name], Width);
    if (poses.empty()) poses.resize(components.size() / Width);
    if (components.size() != poses.size() * Width) throw attributes.error("differ in length");
    for (size_t i = 0; i < components.size(); ++i)
      (poses[i / Width].*part)[i % Width] = components[i];
  };
  read("TRANSLATION", &Pose::translation);
  read("ROTATION", &Pose::rotation);
  read("SCALE", &Pose::scale);

  std::vector<Mat4d> transforms(poses.size());
  std::ranges::transform(poses, transforms.begin(), &Pose::matrix);
  return transforms;
}

}  // namespace warren::gltf
