// A wafer can thread a crack and have wide portals at both ends, in the air and in the solid:
//
//         air     open     covered
//     ........... - - - - ==========____________     ____ faces
//     ____________=========== - - - - ..........     - -  the walls of a wafer
//                   covered     open      solid
//
// A line within a wafer grazes the walls, so one that is blocked proves little, but one that is
// clear proves a way. So the flood is made again without the wafers, and their portals are joined
// only by clear lines: to each other, and straight across the wafer. What is then still plainly
// solid is shut off. The wafer stays with the air, so it hides nothing.
#include "compiler/stages/sealing/wafers.hpp"

#include <map>

#include "compiler/stages/sealing/regions.hpp"

namespace warren {
namespace {

/// In gaps. Only the thin end of a wedge need fit the crack.
constexpr double kThickest = 4;
/// A wedge's thick end is up to this many times its mean.
constexpr double kThickEnd = 3;

bool isOpen(const LeafPortal& portal) {
  return portal.letsAirThrough() && portal.barrier != Barrier::Opaque;
}

class WaferCloser {
 public:
  WaferCloser(const Tree& tree, LeafGraph& graph, double gap, Callback<bool(Vec3, Vec3)> isBlocked)
      : tree_(tree),
        graph_(graph),
        gap_(gap),
        isBlocked_(isBlocked),
        isWafer_(findWafers()),
        regions_(graph, [&](const LeafPortal& portal) {
          return isOpen(portal) && isWafer_[portal.front] == isWafer_[portal.back];
        }) {}

  void run() {
    findSuspects();
    DisjointSets ways(regions_.size() + portals_.size());
    for (const auto& [wafer, own] : suspects_) joinByClearLines(wafer, own, ways);

    std::vector<bool> holdsSolid(regions_.size() + portals_.size());
    std::vector<bool> holdsAir(holdsSolid.size());
    for (uint32_t index = 0; index < regions_.size(); ++index) {
      const LeafRegions::Totals& region = regions_[index];
      if (region.isBehindFaces())
        holdsSolid[ways.find(index)] = true;
      else if (region.frontArea > 0)
        holdsAir[ways.find(index)] = true;
    }
    auto isInSolid = [&](uint32_t portal) {
      const uint32_t way = ways.find(regions_.size() + portal);
      return holdsSolid[way] && !holdsAir[way] && portals_[portal]->barrier != Barrier::Door;
    };
    // A wafer with all its portals in the solid is a part of that, and joins it to nothing.
    for (const auto& [wafer, own] : suspects_)
      if (!std::ranges::all_of(own, isInSolid))
        for (const uint32_t portal : own)
          if (isInSolid(portal)) portals_[portal]->barrier = Barrier::Opaque;
  }

 private:
  std::vector<bool> findWafers() const {
    std::vector<bool> isWafer(graph_.leaves.size());
    for (uint32_t leaf = 0; leaf < graph_.outside(); ++leaf)
      isWafer[leaf] = graph_.leaves[leaf].thickness() < kThickest * gap_;
    return isWafer;
  }

  /// The wafers that are connected to the solid, and to something else.
  void findSuspects() {
    std::vector<bool> bordersSolid(regions_.size());
    std::vector<bool> bordersOther(regions_.size());
    for (const LeafPortal& portal : graph_.portals) {
      if (!isOpen(portal) || isWafer_[portal.front] == isWafer_[portal.back]) continue;
      const uint32_t wafer = isWafer_[portal.front] ? portal.front : portal.back;
      const bool isSolid = regions_.of(portal.beyond(wafer)).isBehindFaces();
      (isSolid ? bordersSolid : bordersOther)[regions_.indexOf(wafer)] = true;
    }
    auto isSuspect = [&](uint32_t leaf) {
      return isWafer_[leaf] && bordersSolid[regions_.indexOf(leaf)] &&
             bordersOther[regions_.indexOf(leaf)];
    };
    for (LeafPortal& portal : graph_.portals) {
      if (!isOpen(portal) || !(isSuspect(portal.front) || isSuspect(portal.back))) continue;
      for (const uint32_t leaf : {portal.front, portal.back})
        if (isWafer_[leaf]) suspects_[leaf].push_back(uint32_t(portals_.size()));
      portals_.push_back(&portal);
    }
  }

  /// The members of `ways` are the regions, and then the portals.
  void joinByClearLines(uint32_t wafer, std::span<const uint32_t> own, DisjointSets& ways) const {
    const double step = kThickEnd * std::max(graph_.leaves[wafer].thickness(), gap_);
    for (const uint32_t index : own) {
      const LeafPortal& portal = *portals_[index];
      auto joinTo = [&](uint32_t leaf) {
        if (!isWafer_[leaf]) ways.join(regions_.size() + index, regions_.indexOf(leaf));
      };
      joinTo(portal.beyond(wafer));
      if (portal.back == graph_.outside()) continue;
      const Vec3d normal = tree_.splitterOf(portal.node).normal;
      auto across = [&](double depth) {
        return Vec3d(portal.middle) + normal * (wafer == portal.front ? depth : -depth);
      };
      // The ray goes further, since a face may have been moved past the point.
      if (!isBlocked_(portal.middle, Vec3(across(step + gap_)))) joinTo(tree_.leafAt(across(step)));
    }
    for (size_t later = 0; later < own.size(); ++later)
      for (const uint32_t earlier : own.first(later))
        if (ways.find(regions_.size() + earlier) != ways.find(regions_.size() + own[later]) &&
            !isBlocked_(portals_[earlier]->middle, portals_[own[later]]->middle))
          ways.join(regions_.size() + earlier, regions_.size() + own[later]);
  }

  const Tree& tree_;
  LeafGraph& graph_;
  double gap_;
  Callback<bool(Vec3, Vec3)> isBlocked_;
  std::vector<bool> isWafer_;
  LeafRegions regions_;  // each is all wafers, or has none
  std::vector<LeafPortal*> portals_;
  std::map<uint32_t, std::vector<uint32_t>> suspects_;  // by leaf: its own among those
};

}  // namespace

void closeWafers(const Tree& tree, LeafGraph& graph, double gap,
                 Callback<bool(Vec3 from, Vec3 to)> isBlocked) {
  WaferCloser(tree, graph, gap, isBlocked).run();
}

}  // namespace warren
