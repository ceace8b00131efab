#pragma once

#include "compiler/stages/space/tracer.hpp"
#include "compiler/stages/space/tree.hpp"

namespace warren {

/// The partitioned level, which every later stage reads.
struct Space {
  const Mesh& mesh;
  const Frame& frame;
  const Tolerances& tolerances;
  const Tracer& tracer;
  const Faces& faces;
  const Tree& tree;
  Boundsd domain;  // in level coordinates: the bounds, the seeds and a margin
  Boundsd box;     // in frame coordinates: what the tree divides, which holds the domain
};

/// The space that gets cells: the bounds, with room to jump above an open level, and nearby seeds.
inline Boundsd domainAround(const Boundsd& bounds, std::span<const Vec3d> seeds,
                            const Tolerances& tolerances) {
  const double size = length(bounds.size());
  const double margin = std::max(size / 16, 8 * tolerances.roomSize);
  Boundsd domain = bounds;
  for (Vec3d seed : seeds)
    if (bounds.grown(size + margin).contains(seed)) domain.add(seed);
  return domain.grown(margin);
}

}  // namespace warren
