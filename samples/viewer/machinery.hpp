// What sets off a map's machines, and what they set off in turn.
#pragma once

#include <vector>

#include "samples/viewer/machine.hpp"

namespace viewer {

class Machinery {
 public:
  explicit Machinery(const warren::Level& level);

  /// Sets off the machines whose sensors a player's box touches.
  void touch(const warren::Bounds& player);
  /// Sets off the machines that have this `targetname`, directly or by way of relays.
  void fire(std::string_view name);
  /// Sends a machine the other way, whatever it would wait for.
  void use(uint32_t part);
  /// Shuts each area portal whose doors are all shut, and opens the rest.
  void setAreaPortals(warren::Parts& parts) const;

  std::vector<Machine> machines;

 private:
  struct AreaPortal {
    uint32_t part;
    std::vector<size_t> doors{};  ///< Indices into `machines`.
  };
  struct Relay {
    std::string_view name, target;
  };

  void formTeams();
  void sendTeam(uint32_t team, bool opens);

  std::vector<AreaPortal> areaPortals_;
  std::vector<Relay> relays_;
};

}  // namespace viewer
