#include "samples/viewer/player.hpp"

#include <cctype>
#include <string>

namespace viewer {
namespace {

constexpr warren::Character kBody;
constexpr Vec3 kCentreToEye{0, 0.75F, 0};
constexpr Vec3 kFeetToEye = kCentreToEye + kUp * (kBody.halfSegment + kBody.radius);
// In metres and seconds.
constexpr float kWalkSpeed = 4;
constexpr float kFlySpeed = 8;
constexpr float kJumpSpeed = 5;
constexpr float kGravity = 14;

/// By the names that the compiler takes for seeds.
bool isSpawnPoint(std::string_view name) {
  std::string lower(name);
  for (char& letter : lower) letter = char(std::tolower(static_cast<unsigned char>(letter)));
  return lower.starts_with("spawn") || lower.starts_with("info_player");
}

/// The floor under the middle of a cell. One with a roof beats any without, and then size counts.
Vec3 findFloor(const warren::Level& level) {
  const warren::Bounds& bounds = level.info().bounds;
  const Vec3 height = kUp * bounds.size().y;
  Vec3 best = bounds.centre();
  std::pair<bool, float> bestMerit;
  for (uint32_t index = 0; index < level.info().cells; ++index) {
    const warren::Cell cell = level.cell(index);
    const Vec3 middle = cell.bounds.centre();
    const auto floor = warren::castRay(level, middle, middle - height);
    if (level.locate(middle) != index || !floor || !floor->front) continue;
    const std::pair merit{warren::isBlocked(level, middle, middle + height), cell.volume};
    if (merit <= bestMerit) continue;
    bestMerit = merit;
    best = floor->point;
  }
  return best;
}

}  // namespace

Player Player::spawn(const warren::Level& level) {
  for (uint32_t index = 0; index < level.info().markers; ++index) {
    const warren::Marker marker = level.marker(index);
    if (!isSpawnPoint(marker.name)) continue;
    const Vec3 eye = marker.position() + kFeetToEye;
    Camera camera = Camera::lookingAt(eye, eye - marker.transform.column(2));
    camera.pitch = 0;
    return {camera};
  }
  return {{findFloor(level) + kFeetToEye}};
}

void Player::move(const warren::Level& level, warren::Doors doors, const Wish& wish,
                  float seconds) {
  const Vec3 ahead = flies ? camera.forward() : cross(kUp, camera.right());
  const Vec3 way = normalise(ahead * wish.ahead + camera.right() * wish.right);
  const float haste = wish.hurry ? 3 : 1;
  if (flies) {
    camera.eye += (way + kUp * wish.up) * (kFlySpeed * haste * seconds);
    rise = 0;
    return;
  }

  rise = isOnGround && wish.up > 0 ? kJumpSpeed : rise - kGravity * seconds;
  const warren::Mover mover(level, kBody, {.doors = doors});
  const warren::Move move =
      mover.move(camera.eye - kCentreToEye, (way * kWalkSpeed * haste + kUp * rise) * seconds);
  camera.eye = move.position + kCentreToEye;
  isOnGround = move.ground.has_value();
  if (isOnGround || move.hitCeiling) rise = 0;
  // Nothing would end a fall out of the level, or a stay inside a wall.
  flies = move.trapped || camera.eye.y < level.info().bounds.min.y;
}

}  // namespace viewer
