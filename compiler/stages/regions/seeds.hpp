// Placing the given seeds, and finding more.
#pragma once

#include "compiler/stages/regions/air.hpp"
#include "compiler/stages/regions/regions.hpp"

namespace warren {

struct Lookout {
  Seed seed;
  Surroundings seen;

  bool seesBacks() const { return seen.backs > seen.fronts; }
};

/// A seed that lies on a surface, as a spawn point does on its floor, is moved off it into air.
Lookout placeSeed(const Space& space, Vec3d levelPoint);

/// A point in each coarse piece of space that is as large as a room and that `wanted` accepts.
/// A whole region would not do: one hole joins inside and outside, and their faces then balance.
std::vector<Lookout> surveyRooms(const Space& space, const LeafGraph& graph,
                                 const std::function<bool(uint32_t leaf)>& wanted);

Warning backFaceWarning(const Space& space, const Lookout& given);

/// If most of the bounds is room that sees only back faces, says so.
std::optional<Warning> insideOutWarning(const Space& space, const LeafGraph& graph);

}  // namespace warren
