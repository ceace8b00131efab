#include "compiler/stages/bvh/tracer.hpp"

#include "common/exact.hpp"

namespace warren {
namespace {

bool isNearOrigin(const Corners& corners, double radius) {
  // The planes of its face and edges rule most triangles out, even among slivers side by side.
  auto isFarBehind = [&](Vec3d normal, Vec3d corner) {
    const double depth = dot(normal, corner);
    return depth * std::abs(depth) > radius * radius * dot(normal, normal);
  };
  const Vec3d normal = edgeCross(corners);
  if (isFarBehind(normal, corners[0]) || isFarBehind(-normal, corners[0])) return false;
  for (size_t i = 0; i < 3; ++i)
    if (isFarBehind(cross(normal, corners[(i + 1) % 3] - corners[i]), corners[i])) return false;
  return separate(Capsule{{}, radius}, corners).depth > 0;
}

}  // namespace

Tracer::Tracer(const Mesh& mesh, const Bvh& bvh, const Frame& frame)
    : mesh_(mesh),
      frame_(frame),
      rounding_(8 * mesh.floatSpacing()),
      sealingSurfaces_(mesh.surfaces),
      bvh_{bvh.nodes, bvh.packetWords, sealingSurfaces_} {
  for (format::Surface& surface : sealingSurfaces_)
    surface.layers =
        seals(SurfaceKind(surface.kind)) && format::partOf(surface) == kNone ? kDefaultLayer : 0;
}

std::optional<Tracer::Hit> Tracer::firstHit(Vec3d from, Vec3d to) const {
  const Vec3 start(frame_.out(from).value);
  const Vec3 end(frame_.out(to).value);
  const auto hit = kernels_.firstHit(bvh_, start, end, {}, Sides::Both);
  if (!hit) return {};
  const double cosine = dot(hit->normal, normalise(start - end));
  return Hit{hit->triangle, hit->t, hit->front ? cosine : -cosine};
}

bool Tracer::isBlocked(Vec3d from, Vec3d to, TriangleTest counts, Sides sides) const {
  bool found = false;
  const auto ask = [&](const RayHit& hit) {
    found = found || counts(hit.triangle);
    return found ? -1.0F : 1.0F;
  };
  const Callback<float(const RayHit&)> taker(ask);
  kernels_.anyHit(bvh_, Vec3(frame_.out(from).value), Vec3(frame_.out(to).value), {}, sides,
                  &taker);
  return found;
}

bool Tracer::isNear(Vec3d point, double radius, TriangleTest counts) const {
  const auto reach = float(radius + rounding_ / 4);
  const Vec3d centre = frame_.out(point).value;
  bool found = false;
  kernels_.eachNear(bvh_, Vec3(centre), reach, [&](PackedTriangle triangle) {
    auto corner = [&](size_t which) { return Vec3d(triangle.corner(which)) - centre; };
    found = found ||
            (isNearOrigin({corner(0), corner(1), corner(2)}, radius) && counts(triangle.number()));
    return found ? -1.0F : reach;
  });
  return found;
}

bool Tracer::isNear(Vec3d point, double radius, uint32_t triangle) const {
  return isNearOrigin(seenFrom(mesh_.cornersOf(triangle).value, frame_.out(point).value), radius);
}

void Tracer::findTriangles(const Boundsd& box, const Planed& plane, double depth,
                           std::vector<uint32_t>& triangles) const {
  using format::BvhNode;
  if (bvh_.nodes.empty()) return;
  const Bounds query(frame_.out(box).value.grown(rounding_));
  const Vec3 normal(frame_.directionOut(plane.normal).value);
  const Vec3 anchor(frame_.out(plane.project(box.centre())).value);
  const auto slab = float(depth + rounding_);

  std::array<uint64_t, (BvhNode::kWidth - 1) * format::kMaxBvhDepth + 1> pending;
  size_t count = 0;
  pending[count++] = 0;
  while (count > 0) {
    const uint64_t child = pending[--count];
    if ((child & BvhNode::kLeaf) != 0) {
      const auto packet = format::Packet::fromChild(child);
      const uint32_t* words = &bvh_.packetWords[packet.firstWord];
      // For each vertex, a bit for each side of the box and of the slab that it lies beyond.
      std::array<uint32_t, format::Packet::kCapacity> beyond;
      for (size_t vertex = 0; vertex < beyond.size(); ++vertex) {
        uint32_t sides = 0;
        float height = 0;
        for (int axis = 0; axis < 3; ++axis) {
          const auto place = std::bit_cast<float>(words[packet.coordinateRow(axis) + vertex]);
          sides =
              sides << 2 | (place < query.min[axis] ? 1 : 0) | (place > query.max[axis] ? 2 : 0);
          height += (place - anchor[axis]) * normal[axis];
        }
        beyond[vertex] = sides << 2 | (height < -slab ? 1 : 0) | (height > slab ? 2 : 0);
      }
      std::array<uint32_t, format::Packet::kCapacity> kept;
      size_t keptCount = 0;
      for (size_t lane = 0; lane < packet.triangles; ++lane) {
        const auto triangle = format::PacketTriangle::in(words, packet, lane);
        kept[keptCount] = triangle.number();
        keptCount += size_t((beyond[triangle.corner(0)] & beyond[triangle.corner(1)] &
                             beyond[triangle.corner(2)]) == 0);
      }
      triangles.insert(triangles.end(), kept.begin(), kept.begin() + keptCount);
      continue;
    }
    // Written without branches, so that the compiler can test all the slots at once.
    const BvhNode& node = bvh_.nodes[child];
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
