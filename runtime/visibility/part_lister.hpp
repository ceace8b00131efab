// Listing the parts that a view may show. They may have left their cells, so each is culled by its
// box, where it now stands.
#pragma once

#include "common/callback.hpp"
#include "runtime/parts/parts_data.hpp"
#include "runtime/visibility/lister.hpp"

namespace warren {

class PartLister {
 public:
  explicit PartLister(const LevelData& level);

  /// Finds the parts that are on and whose boxes `mayShow` past the walls, and adds their objects
  /// and primitives to the lister's. `volume` culls by the view's volume alone. With no `state`, it
  /// finds none.
  void list(const PartsData* state, const BoxCuller& volume, Callback<bool(const Bounds&)> mayShow,
            Lister& lister);

  std::span<const uint32_t> parts() const { return parts_; }

 private:
  bool mayLieBeyondSky(const Bounds& box) const;

  const LevelData& level_;
  bool hasSky_;
  std::vector<uint32_t> parts_;
};

}  // namespace warren
