// The chambers, gathered into districts of a room or a few. From every chamber a trail of gates
// leads to its district's hub.
#pragma once

#include "runtime/sound/chambers.hpp"

namespace warren {

class Districts {
 public:
  /// No chamber is further than this many metres from its hub, from centre to centre.
  static constexpr float kRadius = 14;

  /// A gate between two districts.
  struct Border {
    Gate gate;
    std::array<uint32_t, 2> districts;
  };

  Districts(const LevelData& level, Chambers chambers);

  uint32_t size() const { return uint32_t(hubs_.size()); }
  Vec3 hubOf(uint32_t district) const { return hubs_[district]; }
  bool isInDoor(uint32_t district) const { return isInDoor_[district] != 0; }
  /// One for each two districts that meet.
  std::span<const Border> borders() const { return borders_; }

  /// The nearest point of the box round all the chambers. Nothing stands in the way there.
  Vec3 clamp(Vec3 point) const { return tree_.clamp(point); }
  /// The chamber at a point. It is kNone in a wall or its skin, and where no play can be heard.
  uint32_t chamberAt(Vec3 point) const;
  uint32_t districtOf(uint32_t chamber) const { return steps_[chamber].district; }

  /// Appends the gates on the way from a chamber to its hub. Each sees the next, and the last sees
  /// the hub. No door lies between them unless the district is in that door.
  void addTrail(uint32_t chamber, std::vector<Vec3>& points) const;
  size_t longestTrail() const { return longestTrail_; }

 private:
  /// The first step from a chamber towards its hub.
  struct Step {
    Vec3 gate;
    uint32_t next = kNone;
    uint32_t district = kNone;
  };
  class Builder;

  ChamberTree tree_;
  std::vector<Step> steps_;
  std::vector<Vec3> hubs_;
  std::vector<uint32_t> isInDoor_;
  std::vector<Border> borders_;
  size_t longestTrail_ = 0;
};

}  // namespace warren
