#include "samples/viewer/player.hpp"

#include <cctype>
#include <string>

#include "samples/viewer/properties.hpp"

namespace viewer {
namespace {

constexpr Vec3 kCentreToEye{0, 0.75F, 0};
// In metres and seconds.
constexpr float kWalkSpeed = 4;
constexpr float kFlySpeed = 8;
constexpr float kJumpSpeed = 5;
constexpr float kMapJumpSpeed = 6.3F;
constexpr float kGravity = 14;
constexpr float kSwimSpeed = 2;
constexpr float kSinkSpeed = 0.3F;
constexpr float kWaterDrag = 4;  // the rate at which water brings a fall to its own speed

/// Maps are built for one who is 56 units tall, and steps up by 18.
warren::Character bodyFor(const warren::Level& level) {
  if (!isMap(level)) return {};
  return {.halfSegment = 0.56F, .stepHeight = 0.57F};
}

bool isInLiquid(const warren::Level& level, Vec3 point) {
  std::array<uint32_t, 16> found;
  return std::ranges::any_of(
      std::span(found).first(volumesAt(level, point, found).count), [&](uint32_t volume) {
        return level.objectProperties(level.volume(volume).object).find("liquid").has_value();
      });
}

/// By the names that the compiler takes for seeds: they start with a whole word, in any case. So
/// "spawn_2" and "SpawnPoint" are among them, and "spawner" is not.
bool isSpawnPoint(std::string_view name) {
  std::string lower(name);
  for (char& letter : lower) letter = char(std::tolower(static_cast<unsigned char>(letter)));
  auto isSmall = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  auto startsWithWord = [&](std::string_view word) {
    if (!lower.starts_with(word)) return false;
    if (name.size() == word.size() || !isSmall(lower[word.size()])) return true;
    return isSmall(name[word.size() - 1]) && !isSmall(name[word.size()]);
  };
  return startsWithWord("spawn") || startsWithWord("info_player");
}

/// Where the eye is once the body stands at `feet`, moved out of whatever it brushes. Nothing if it
/// does not fit, or is inside something.
std::optional<Vec3> standAt(const warren::Level& level, Vec3 feet) {
  const warren::Character body = bodyFor(level);
  const Vec3 centre = feet + kUp * (body.halfSegment + body.radius);
  const warren::Move move = warren::Mover(level, body).move(centre, {});
  const Vec3 eye = move.position + kCentreToEye;
  if (move.trapped || level.locate(eye) == warren::kNone) return {};
  return eye;
}

/// On a floor that is under a cell's middle or quarters. One with a roof beats any without, and
/// then the cell's size counts.
Vec3 findPlaceToStand(const warren::Level& level) {
  const warren::Bounds& bounds = level.info().bounds;
  const Vec3 height = kUp * bounds.size().y;
  Vec3 best = bounds.centre() + height;
  std::pair<bool, float> bestMerit;
  for (uint32_t index = 0; index < level.info().cells; ++index) {
    const warren::Cell cell = level.cell(index);
    for (const float share : {0.5F, 0.25F, 0.75F}) {
      const Vec3 point = pointAlong(cell.bounds.min, cell.bounds.max, share);
      const auto floor = warren::castRay(level, point, point - height);
      if (level.locate(point) != index || !floor || !floor->front) continue;
      const std::pair merit{warren::isBlocked(level, point, point + height), cell.volume};
      if (const auto eye = merit > bestMerit ? standAt(level, floor->point) : std::nullopt) {
        bestMerit = merit;
        best = *eye;
      }
    }
  }
  return best;
}

Camera facingLongestView(const warren::Level& level, Vec3 eye) {
  const float reach = length(level.info().bounds.size());
  const std::array<Vec3, 4> ways = {{{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}}};
  return Camera::lookingAt(eye, eye + std::ranges::max(ways, {}, [&](Vec3 way) {
                                  // Out of the level there is nothing to see.
                                  const auto hit = castRay(level, eye, eye + way * reach);
                                  return hit ? hit->t : 0;
                                }));
}

}  // namespace

Player Player::spawn(const warren::Level& level) {
  // A map's other starts are for several players.
  if (const auto player = at(level, level.findMarker("info_player_start"))) return *player;
  for (uint32_t index = 0; index < level.info().markers; ++index)
    if (const auto player =
            isSpawnPoint(level.marker(index).name) ? at(level, index) : std::nullopt)
      return *player;
  return {facingLongestView(level, findPlaceToStand(level))};
}

std::optional<Player> Player::at(const warren::Level& level, uint32_t marker) {
  if (marker == warren::kNone) return {};
  const warren::Mat4 pose = level.marker(marker).transform;
  Vec3 feet = pose.column(3);
  // A map's marker is at the waist.
  constexpr float kHighestWaist = 1.25F;
  if (const auto floor = castRay(level, feet, feet - kUp * kHighestWaist); floor && isMap(level))
    feet = floor->point;
  const std::optional<Vec3> eye = standAt(level, feet);
  if (!eye) return {};
  Camera camera = Camera::lookingAt(*eye, *eye - pose.column(2));
  camera.pitch = 0;
  return Player{camera};
}

Vec3 Player::centre() const { return camera.eye - kCentreToEye; }

warren::Shape Player::shape(const warren::Level& level) {
  const warren::Character body = bodyFor(level);
  return warren::Shape::capsule(body.radius, kUp * body.halfSegment);
}

warren::Bounds Player::bounds(const warren::Level& level) const {
  const warren::Character body = bodyFor(level);
  const Vec3 half{body.radius, body.radius + body.halfSegment, body.radius};
  return {centre() - half, centre() + half};
}

bool Player::follow(const warren::Parts& parts, uint32_t part, const warren::Mat4& from) {
  if (flies) return true;
  const warren::Mover mover(parts, bodyFor(parts.level()));
  const warren::Move carried = mover.carryByPart(centre(), part, from, parts.placement(part));
  if (!carried.trapped) camera.eye = carried.position + kCentreToEye;
  return !carried.trapped;
}

void Player::move(const warren::Parts& parts, const Wish& wish, float seconds) {
  const warren::Level& level = parts.level();
  swims = isInLiquid(level, centre());
  const Vec3 ahead = flies || swims ? camera.forward() : cross(kUp, camera.right());
  const Vec3 way = normalise(ahead * wish.ahead + camera.right() * wish.right);
  const float haste = wish.hurry ? 3 : 1;
  if (flies) {
    camera.eye += (way + kUp * wish.up) * (kFlySpeed * haste * seconds);
    rise = 0;
    return;
  }

  const float jumpSpeed = isMap(level) ? kMapJumpSpeed : kJumpSpeed;
  if (swims)
    rise = std::lerp(rise, wish.up * kSwimSpeed - kSinkSpeed, std::min(kWaterDrag * seconds, 1.0F));
  else
    rise = isOnGround && wish.up > 0 ? jumpSpeed : rise - kGravity * seconds;
  const Vec3 velocity = way * ((swims ? kSwimSpeed : kWalkSpeed) * haste) + kUp * rise;
  const warren::Move move = warren::Mover(parts, bodyFor(level)).move(centre(), velocity * seconds);
  camera.eye = move.position + kCentreToEye;
  isOnGround = move.ground.has_value();
  if (isOnGround || move.hitCeiling) rise = 0;
  // Nothing would end a fall out of the level, or a stay inside a wall.
  flies = move.trapped || camera.eye.y < level.info().bounds.min.y;
}

}  // namespace viewer
