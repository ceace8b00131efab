// The state that a game keeps for the parts of a level: its doors, lifts and all else that moves.
#pragma once

#include <memory>

#include "warren/level.hpp"

namespace warren {

/// Where each of a level's parts stands, and whether it is on. At first doors are off, and so open,
/// and the other parts are on and where they were built.
///
/// Give it to a query in place of the level, or in place of its Doors. Queries see each change at
/// once, so change nothing while another thread asks. Only constructing it allocates. The level
/// must outlive it, but may be moved. After a level is reloaded, its Parts must be made anew.
class Parts {
 public:
  WARREN_API explicit Parts(const Level& level);
  WARREN_API Parts(Parts&& other) noexcept;
  WARREN_API Parts& operator=(Parts&& other) noexcept;
  WARREN_API ~Parts();

  /// Switches a part on, and puts it where `placement` takes it from the place where it was built.
  /// A door that is put back there is shut. It returns false, and changes nothing, for an index out
  /// of range or for a matrix that is not finite or has no inverse.
  WARREN_API bool place(uint32_t part, const Mat4& placement = {});
  /// No query meets or lists a part that is off. A door that is off is open.
  WARREN_API void switchOff(uint32_t part);

  WARREN_API bool isOn(uint32_t part) const;
  /// The matrix that a part was last placed by, which is also the one to draw it by.
  WARREN_API Mat4 placement(uint32_t part) const;
  /// A box round a part where it was last placed.
  WARREN_API Bounds bounds(uint32_t part) const;

  const Level& level() const { return *level_; }
  /// The view lasts as long as the state does, wherever that is moved to.
  WARREN_API operator Doors() const;

 private:
  LevelRef level_;
  std::unique_ptr<PartsData> data_;
};

}  // namespace warren
