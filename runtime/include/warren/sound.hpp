// The way that a sound takes through the air. It goes round opaque walls, and passes through glass,
// clip and detail as if they were not there.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <span>

#include "warren/level.hpp"

namespace warren {

struct SoundPath {
  /// The length of the way in metres, with the cost of its shut doors.
  float distance = 0;
  /// The point of the way that the sound seems to come from: its last bend, or else the source.
  Vec3 from;
  /// The doors on the way, open or shut, from the listener on. They last until the next call.
  std::span<const uint32_t> doors;
};

/// Constructing a listener finds the level's corners, which belongs with loading, and allocates all
/// that it will need. Keep one for each thread or pair of ears. The level must outlive it, but may
/// be moved. It hears nothing in a level that lacks some of its contents.
class SoundListener {
 public:
  static constexpr float kEndless = std::numeric_limits<float>::infinity();

  WARREN_API explicit SoundListener(const Level& level);
  WARREN_API SoundListener(SoundListener&& other) noexcept;
  WARREN_API SoundListener& operator=(SoundListener&& other) noexcept;
  WARREN_API ~SoundListener();

  /// Searches outward from `position`, as far as `range` metres of way. Each shut door adds
  /// `doorCost` metres, and so by default stops sound. The doors' bytes are copied.
  WARREN_API void listen(Vec3 position, float range, Doors doors = {}, float doorCost = kEndless);

  /// The shortest way from a source, if one is within range. A source may lie on a surface. There
  /// is none to or from a point in a wall.
  WARREN_API std::optional<SoundPath> hear(Vec3 source);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace warren
