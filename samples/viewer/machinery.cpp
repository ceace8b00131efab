#include "samples/viewer/machinery.hpp"

#include <map>
#include <set>

#include "samples/viewer/properties.hpp"

namespace viewer {
namespace {

bool areTouching(const warren::Bounds& a, const warren::Bounds& b) {
  constexpr float kRounding = 0.01F;  // metres
  return a.grown(kRounding).overlaps(b);
}

}  // namespace

Machinery::Machinery(const warren::Level& level) {
  for (uint32_t part = 0; part < level.info().parts; ++part) {
    if (isOnlyForDeathmatch(level, part)) continue;
    if (const auto machine = Machine::of(level, part)) machines.push_back(*machine);
    if (isAreaPortal(level, part)) areaPortals_.push_back({part});
  }
  formTeams();
  for (AreaPortal& portal : areaPortals_)
    for (size_t index = 0; index < machines.size(); ++index)
      if (machines[index].role == Machine::Role::Door &&
          areTouching(machines[index].bounds, level.part(portal.part).bounds))
        portal.doors.push_back(index);
  for (uint32_t index = 0; index < level.info().markers; ++index)
    if (const warren::Marker marker = level.marker(index); marker.name.ends_with("_relay"))
      relays_.push_back(
          {textOf(marker.properties, "targetname"), textOf(marker.properties, "target")});
}

void Machinery::formTeams() {
  for (const Machine& a : machines) {
    for (const Machine& b : machines) {
      if (a.team == b.team || !a.joinsTeam || !b.joinsTeam || !areTouching(a.bounds, b.bounds))
        continue;
      const uint32_t joining = b.team;
      for (Machine& member : machines)
        if (member.team == joining) member.team = a.team;
    }
  }
  // If one leaf waits to be fired, so do the others.
  for (const Machine& named : machines)
    for (Machine& member : machines)
      if (!named.name.empty() && member.joinsTeam && member.team == named.team) member.sensor = {};
}

void Machinery::sendTeam(uint32_t team, bool opens) {
  for (Machine& member : machines) {
    if (member.team != team) continue;
    member.wantsOpen = opens;
    member.secondsWaited = 0;
    member.awaitsFiring = false;
  }
}

void Machinery::touch(const warren::Bounds& player) {
  for (const Machine& machine : machines) {
    if (machine.awaitsFiring || !machine.sensor.overlaps(player)) continue;
    // A door is held open, and so is a lift, but only a door turns back for one who comes near.
    const bool isAtRest = machine.openness == 0;
    const bool isHeld = machine.role == Machine::Role::Lift && machine.wantsOpen;
    if (machine.role == Machine::Role::Door || isAtRest || isHeld) sendTeam(machine.team, true);
  }
}

void Machinery::fire(std::string_view name) {
  // Each name is fired once, so that relays in a ring come to an end.
  std::set<std::string_view> fired = {""};
  std::map<uint32_t, bool> opensByTeam;
  for (std::vector pending = {name}; !pending.empty();) {
    const std::string_view next = pending.back();
    pending.pop_back();
    if (!fired.insert(next).second) continue;
    for (const Relay& relay : relays_)
      if (relay.name == next) pending.push_back(relay.target);
    for (const Machine& machine : machines)
      if (machine.name == next)
        opensByTeam[machine.team] =
            !machine.awaitsFiring && !(machine.toggles && machine.wantsOpen);
  }
  for (const auto& [team, opens] : opensByTeam) sendTeam(team, opens);
}

void Machinery::use(uint32_t part) {
  const auto machine = std::ranges::find(machines, part, &Machine::part);
  if (machine != machines.end()) sendTeam(machine->team, !machine->wantsOpen);
}

void Machinery::setAreaPortals(warren::Parts& parts) const {
  auto isShut = [&](size_t door) { return machines[door].isAsBuilt(); };
  for (const AreaPortal& portal : areaPortals_) {
    if (!portal.doors.empty() && std::ranges::all_of(portal.doors, isShut))
      parts.place(portal.part);
    else
      parts.switchOff(portal.part);
  }
}

}  // namespace viewer
