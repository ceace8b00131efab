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

/// Quicker than the runtime's separate(), since the plane alone rules most triangles out.
bool isWithin(Corners triangle, Vec3d centre, double radius) {
  for (Vec3d& corner : triangle) corner -= centre;
  const Vec3d normal = edgeCross(triangle);
  const double scale = dot(normal, normal);
  if (scale > kNoArea) {
    const double height = dot(normal, triangle[0]);
    if (height * height >= radius * radius * scale) return false;
    if (isOver(triangle, normal, {})) return true;
  }
  double least = Boundsd::kFar;
  for (size_t i = 0; i < 3; ++i) {
    const Vec3d edge = triangle[(i + 1) % 3] - triangle[i];
    const double along = -dot(triangle[i], edge) / std::max(dot(edge, edge), kNoArea);
    const Vec3d nearest = triangle[i] + edge * std::min(std::max(along, 0.0), 1.0);
    least = std::min(least, dot(nearest, nearest));
  }
  return least < radius * radius;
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

bool Tracer::isNear(Vec3d point, double radius, bool (*counts)(SurfaceKind),
                    uint32_t* likely) const {
  const Vec3d centre = frame_.out(point);
  if (likely && *likely != kNone && isWithin(mesh_.cornersOf(*likely), centre, radius) &&
      counts(mesh_.kindOf(*likely)))
    return true;

  const auto reach = float(radius + rounding_ / 4);
  bool found = false;
  level_.kernels->eachNear(level_, Vec3(centre), reach, [&](PackedTriangle triangle) {
    found =
        isWithin({Vec3d(triangle.corner(0)), Vec3d(triangle.corner(1)), Vec3d(triangle.corner(2))},
                 centre, radius) &&
        counts(SurfaceKind(mesh_.surfaces[triangle.surface()].kind));
    if (found && likely) *likely = triangle.number();
    return found ? -1.0F : reach;
  });
  return found;
}

std::vector<uint32_t> Tracer::trianglesNear(Vec3d point, double radius) const {
  std::vector<uint32_t> triangles;
  findTriangles(Boundsd{point, point}.grown(radius), {}, 0, triangles);
  std::ranges::sort(triangles);
  triangles.erase(std::unique(triangles.begin(), triangles.end()), triangles.end());
  std::erase_if(triangles, [&](uint32_t triangle) {
    return !isWithin(mesh_.cornersOf(triangle), frame_.out(point), radius);
  });
  return triangles;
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
      const uint32_t* words = &level_.packetWords[packet.firstWord];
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
