#include "compiler/stages/space/tracer.hpp"

#include "runtime/collision/exact.hpp"

namespace warren {
namespace {

constexpr size_t kDirections = 64;

/// Evenly spread and along no axis: a Fibonacci spiral, made without trigonometry, whose last bits
/// differ between libraries.
std::array<Vec3d, kDirections> spreadDirections() {
  constexpr double kCosine = -0.7373688780783197;  // of the golden angle
  constexpr double kSine = 0.6754902942615238;
  std::array<Vec3d, kDirections> directions;
  Vec3d around{0.8, 0, 0.6};
  for (size_t i = 0; i < kDirections; ++i) {
    const double y = (2 * double(i) + 1) / kDirections - 1;
    directions[i] = around * std::sqrt(1 - y * y) + Vec3d{0, y, 0};
    around = {around.x * kCosine - around.z * kSine, 0, around.x * kSine + around.z * kCosine};
  }
  return directions;
}

}  // namespace

Tracer::Tracer(const Mesh& mesh, const Bvh& bvh, const Frame& frame)
    : mesh_(mesh),
      frame_(frame),
      rounding_(8 * mesh.floatSpacing()),
      sealingSurfaces_(mesh.surfaces) {
  for (format::Surface& surface : sealingSurfaces_)
    surface.layers = seals(SurfaceKind(surface.kind)) ? kDefaultLayer : 0;
  level_.surfaces = sealingSurfaces_;
  level_.bvhNodes = bvh.nodes;
  level_.packetWords = bvh.packetWords;
  level_.kernels = &fastestKernels();
}

Surroundings Tracer::lookAround(Vec3d point) const {
  static const auto directions = spreadDirections();
  const Vec3 from(frame_.out(point));
  const double reach =
      1 + length(mesh_.bounds.size()) + distance(Vec3d(from), mesh_.bounds.centre());
  Surroundings seen;
  std::array<double, kDirections> distances{};
  for (size_t i = 0; i < kDirections; ++i) {
    const auto hit =
        level_.kernels->firstHit(level_, from, from + Vec3(directions[i] * reach), {}, Sides::Both);
    distances[i] = hit ? reach * hit->t : reach;
    if (!hit) continue;
    const bool twoSided = (mesh_.surfaceOf(hit->triangle).flags & format::Surface::kTwoSided) != 0;
    const bool isOpaque = blocksSight(mesh_.kindOf(hit->triangle));
    (hit->front || (twoSided && !isOpaque) ? seen.fronts : seen.backs) += 1.0 / kDirections;
  }
  std::ranges::nth_element(distances, distances.begin() + kDirections / 2);
  seen.medianDistance = distances[kDirections / 2];
  return seen;
}

bool Tracer::isBlocked(Vec3d from, Vec3d to) const {
  return level_.kernels->anyHit(level_, Vec3(frame_.out(from)), Vec3(frame_.out(to)), {},
                                Sides::Both, nullptr);
}

bool Tracer::isNear(Vec3d point, double radius, bool (*counts)(SurfaceKind)) const {
  const Vec3d centre = frame_.out(point);
  const auto reach = float(radius + rounding_ / 8);
  bool found = false;
  level_.kernels->eachNearBox(level_, Vec3(centre), {}, reach, [&](PackedTriangle triangle) {
    const Corners seen = {Vec3d(triangle.corner(0)) - centre, Vec3d(triangle.corner(1)) - centre,
                          Vec3d(triangle.corner(2)) - centre};
    found = counts(SurfaceKind(mesh_.surfaces[triangle.surface()].kind)) &&
            separate(Capsule{{}, radius}, seen).depth > 0;
    return found ? -1.0F : reach;
  });
  return found;
}

void Tracer::findTriangles(const Boundsd& box, const Planed& plane, double depth,
                           std::vector<uint32_t>& triangles) const {
  using format::BvhNode;
  if (level_.bvhNodes.empty()) return;
  const Bounds query(frame_.out(box).grown(rounding_));
  const Vec3 normal(frame_.toLevel.direction(plane.normal));
  const Vec3 anchor(frame_.out(plane.project(box.centre())));
  const auto slab = float(depth + rounding_);

  std::array<uint64_t, (BvhNode::kWidth - 1) * format::kMaxBvhDepth + 1> pending;
  size_t count = 0;
  pending[count++] = 0;
  while (count > 0) {
    const uint64_t child = pending[--count];
    if ((child & BvhNode::kLeaf) != 0) {
      const auto packet = format::Packet::fromChild(child);
      for (size_t lane = 0; lane < packet.triangles; ++lane) {
        const PackedTriangle triangle(&level_.packetWords[packet.firstWord], packet, lane);
        Bounds bounds;
        for (size_t corner = 0; corner < 3; ++corner) bounds.add(triangle.corner(corner));
        if (bounds.overlaps(query)) triangles.push_back(triangle.number());
      }
      continue;
    }
    // Written without branches, so that the compiler can test all the slots at once.
    const BvhNode& node = level_.bvhNodes[child];
    std::array<float, BvhNode::kWidth> apart{};
    for (size_t slot = 0; slot < BvhNode::kWidth; ++slot) {
      float gap = -1;
      float nearest = -slab;
      float furthest = slab;
      for (int axis = 0; axis < 3; ++axis) {
        const float low = node.bounds[2 * axis][slot];
        const float high = node.bounds[2 * axis + 1][slot];
        gap = std::max(gap, std::max(low - query.max[axis], query.min[axis] - high));
        const float first = (low - anchor[axis]) * normal[axis];
        const float second = (high - anchor[axis]) * normal[axis];
        nearest += std::min(first, second);
        furthest += std::max(first, second);
      }
      apart[slot] = std::max(gap, std::max(nearest, -furthest));
    }
    for (size_t slot = 0; slot < BvhNode::kWidth; ++slot) {
      pending[count] = node.children[slot];
      count += apart[slot] <= 0 ? 1 : 0;
    }
  }
}

}  // namespace warren
