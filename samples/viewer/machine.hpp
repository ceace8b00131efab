// A door, a button or a lift of a .map, which moves as its keys say.
#pragma once

#include "warren/warren.hpp"

namespace viewer {

/// It rests at one end of its way, goes to the other when it is set off, waits, and comes back.
/// A lift is open at the top.
struct Machine {
  enum class Role { Door, Button, Lift };

  /// Nothing, unless the part is a func_door, a func_door_rotating, a func_button or a func_plat.
  static std::optional<Machine> of(const warren::Level& level, uint32_t part);

  void advance(float seconds);
  warren::Mat4 placement() const;
  bool isAsBuilt() const { return openness == (isBuiltOpen ? 1.0F : 0.0F); }

  uint32_t part = warren::kNone;
  Role role = Role::Door;
  std::string_view name{}, target{};
  warren::Bounds bounds{};  ///< The box round it where it was built.
  warren::Bounds sensor{};  ///< A player who touches this box sets it off. It may be empty.
  /// From where it was built to its other end, it shifts, or it turns about an axis at its pivot.
  warren::Vec3 shift{}, pivot{}, axis{0, 1, 0};
  float radians = 0;
  float secondsToOpen = 0;
  float secondsToWait = 0;  ///< If it is negative, the machine stays open.
  bool isBuiltOpen = false;
  bool toggles = false;       ///< It shuts only when it is set off again.
  bool joinsTeam = false;     ///< It moves with the doors that it touches.
  bool awaitsFiring = false;  ///< It is a lift that stays at the top until then.
  uint32_t team = part;       ///< Machines that have the same number move together.

  bool wantsOpen = false;
  float openness = 0;  ///< It runs from 0 to 1.
  float secondsWaited = 0;
};

}  // namespace viewer
