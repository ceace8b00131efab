// Small levels of the kinds that people make. Each is the same on every run.
#pragma once

#include "warren/compiler/scene.hpp"

namespace warren::test::generated {

/// Twenty-five bare rooms with doorways between them, as one watertight skin.
Scene rooms();
/// The same rooms, each with a table, a lamp and a bush.
Scene furnishedRooms();
/// The same rooms, with every triangle up to 0.4 mm out of place along each axis.
Scene crackedRooms();
/// The same rooms, turned any way and 2 km from the origin.
Scene turnedAndFarRooms();
/// The same rooms, with three windows of a square metre that open onto nothing.
Scene leakyRooms();
/// The same rooms, with no ceiling.
Scene rooflessRooms();
/// The same rooms, with a door or a pane of glass in most doorways.
Scene glassAndDoors();
/// Rooms that are built of slabs and wall pieces which overlap, as those of a modular kit do.
Scene kit();
/// Four floors of rooms, joined by flights of stairs.
Scene floorsAndStairs();
/// A winding tunnel with rough walls.
Scene cave();
/// Rolling ground under an open sky, with houses that have one doorway each.
Scene terrainWithHouses();
/// One large hall, with 64 turned pillars.
Scene pillars();

}  // namespace warren::test::generated
