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
  /// The point that the sound sets out towards: its first bend, or else the listener. An ear at the
  /// source would hear the listener from there.
  Vec3 towards;
};

class SoundGraph;

/// The air and the corners of a level. Making it belongs with loading. It never changes, so any
/// number of listeners and threads may share it, and a copy costs nothing. The level must outlive
/// it and its listeners, but may be moved. Nothing is heard in a level that lacks some contents.
class SoundSurvey {
 public:
  WARREN_API explicit SoundSurvey(const Level& level);

 private:
  friend class SoundListener;
  std::shared_ptr<const SoundGraph> graph_;
};

/// A search from one point. Constructing it allocates all that it will need. Keep one for each
/// thread or pair of ears.
class SoundListener {
 public:
  static constexpr float kEndless = std::numeric_limits<float>::infinity();

  /// It keeps what it needs of the survey, which may then be destroyed.
  WARREN_API explicit SoundListener(const SoundSurvey& survey);
  /// Makes a survey for this listener alone.
  WARREN_API explicit SoundListener(const Level& level);
  WARREN_API SoundListener(SoundListener&& other) noexcept;
  WARREN_API SoundListener& operator=(SoundListener&& other) noexcept;
  WARREN_API ~SoundListener();

  /// Searches outward from `position`, as far as `range` metres of way. Each shut door adds
  /// `doorCost` metres, and so by default stops sound. The doors' bytes are copied.
  WARREN_API void listen(Vec3 position, float range, Doors doors = {}, float doorCost = kEndless);

  /// The shortest way from a source, if one is within range. There is one wherever a ball of 0.3 m
  /// radius can pass. Either end may lie on a surface, or up to 2 m deep in something solid, and is
  /// then heard from the nearest air.
  WARREN_API std::optional<SoundPath> hear(Vec3 source);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace warren
