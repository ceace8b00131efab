// Open, locate, cast, move and cull. Run it on the sample level, or any with a "spawn" marker.
#include <iostream>
#include <warren/warren.hpp>

int main(int argc, char** argv) {
  const auto level = warren::Level::open(argc > 1 ? argv[1] : "sample.wrn");
  const uint32_t spawn = level ? level->findMarker("spawn") : warren::kNone;
  if (spawn == warren::kNone) {
    std::cerr << (level ? "the level has no spawn marker" : level.error().message) << '\n';
    return 1;
  }
  const warren::Vec3 up{0, 1, 0};
  const warren::Vec3 ahead{0, 0, -1};
  warren::Vec3 position = level->marker(spawn).position() + up;
  std::cout << "spawned in cell " << level->locate(position) << '\n';

  if (const auto hit = warren::castRay(*level, position, position + ahead * 100))
    std::cout << level->objectName(hit->object) << " is " << hit->t * 100 << " m ahead\n";

  const warren::Mover mover(*level, warren::Character{});
  for (int tick = 0; tick < 60; ++tick)
    position = mover.move(position, (ahead * 5 - up) / 60).position;
  std::cout << "walked to cell " << level->locate(position) << " at z = " << position.z << '\n';

  warren::VisibleSet visible(*level);
  if (const auto camera = warren::Frustum::fromCamera(position, ahead, up, 60, 16.0F / 9))
    visible.gather(*camera);
  uint32_t drawn = 0;
  for (const warren::DrawRange& range : visible.ranges()) drawn += range.count;
  std::cout << "drew " << drawn << " of " << level->info().triangles << " triangles\n";
}
