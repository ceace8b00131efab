#include "runtime/character/walking.hpp"

#include <cassert>

#include "runtime/character/steps.hpp"

namespace warren {
namespace {

/// An obstacle ends a stride early, so there may be more strides than pieces.
constexpr int kMaxStrides = 2 * kMaxPieces;
constexpr int kMaxCastsInStride = 16;

struct Stride {
  Trip end;
  double spent;  // how much it took of the distance that was asked for
  bool hopped;
};

/// The share of its speed on the map that a body keeps. Uphill, distance is measured along the
/// slope, but the round of a stair's nose is no slope.
double paceOn(const CharacterBody& body, Vec3d face, Vec3d way) {
  if (!body.isWalkable(face)) return 1;
  const Vec3d level = horizontal(way);
  const double climb = std::max(std::min(way.y, riseAlong(face, way)), 0.0);
  return length(level) / length(level + kUp * climb);
}

/// Brings a body that has come from `from` down again. It follows the ground for a step below its
/// last footing. If there is none, it has rolled off that edge, as it would in shorter strides.
void sink(const CharacterBody& body, const Trip& from, Trip& trip) {
  const double edge = from.footing->point.y;
  const double travel = length(horizontal(trip.position - from.position));
  double lowest = edge - body.stepHeight;
  if (!from.footing->leansOnStep)
    lowest = std::min(lowest, body.feetAt(from.position) - std::min(travel, body.radius) *
                                                               body.slopeSine / body.slopeCosine);
  auto lowered = [&](const Trip& start, double feet) {
    Trip end{start.position};
    fall(body, end, body.feetAt(start.position) - feet + body.tolerance);
    return end;
  };
  Trip end = lowered(trip, std::max(lowest, edge - body.radius));
  if (!end.footing) {
    // On the nose of the next step, its feet hang below the point that it stands on.
    const Trip further = lowered(end, lowest - body.radius);
    if (further.footing && further.footing->point.y >= lowest - body.tolerance) end = further;
  }
  trip.position = end.position;
  trip.footing = end.footing;
}

/// One stride. It casts the body and takes note of what stops it at once, until the way that those
/// surfaces leave is free. It goes that way as far as it can, and sinks to the ground.
class Strider {
 public:
  Strider(const CharacterBody& body, const Trip& from, Vec3d heading, double distance)
      : body_(body), from_(from), heading_(heading), stride_{from, 0, false}, left_(distance) {
    if (from.footing->leansOnStep)
      standOn(kUp, kUp);
    else
      standOn(from.footing->normal, from.footing->face);
  }

  /// Takes the stride. Without `mayClimb`, every riser is a wall.
  Stride take(bool mayClimb) {
    Trip& trip = stride_.end;
    for (int casts = 0; casts < kMaxCastsInStride; ++casts) {
      const Vec3d way = steerOnMap(body_, met_, heading_);
      if (length(way) < kStandstill) return land(true);
      const Vec3d motion = way * (left_ * paceOn(body_, face_, way));
      const auto obstacle = body_.cast(trip.position, motion);
      const double t = obstacle ? obstacle->t : 1;
      trip.position += motion * t;
      stride_.spent += left_ * t;
      left_ *= 1 - t;
      if (!obstacle || length(motion) * t > body_.tolerance) return land(false);
      if (mayClimb && hopOver(*obstacle)) continue;
      if (!takeNoteOf(*obstacle)) break;
    }
    trip.cutShort = true;
    return land(true);
  }

 private:
  void standOn(Vec3d normal, Vec3d face) {
    met_.clear();
    met_.add(normal);
    face_ = face;
  }

  /// Lifts the body over a riser, if that is a step which it can climb.
  bool hopOver(const BodyContact& riser) {
    Vec3d& position = stride_.end.position;
    if (body_.isWalkable(riser.normal)) return false;
    if (!tread_) tread_ = findTread(body_, position, riser);
    if (!tread_ || riser.point.y > tread_->point.y + body_.stride()) return false;
    const Vec3d raised = hop(body_, position, riser);
    if (raised.y <= position.y + body_.tolerance) return false;
    // It must not leap the tread, and it makes up what an overhanging nose has pushed it back.
    const double setback = std::max(dot(position - raised, heading_), 0.0);
    left_ = std::min(left_, body_.radius) + setback;
    stride_.spent -= setback;
    stride_.hopped = true;
    position = raised;
    standOn(kUp, kUp);
    return true;
  }

  /// Adds a surface to those that steer the stride. Returns false if it has met too many.
  bool takeNoteOf(const BodyContact& touch) {
    const bool isGentle = body_.isWalkable(touch.normal);
    if (isGentle && !isOverStepHeight(body_, stride_.end.position, touch)) {
      face_ = touch.face;
      return met_.add(touch.normal);
    }
    stride_.end.wall = touch;
    return met_.add(isGentle ? normalise(horizontal(touch.normal)) : touch.normal);
  }

  Stride land(bool hasStopped) {
    sink(body_, from_, stride_.end);
    stride_.end.isAtRest = hasStopped && stride_.end.footing;
    return stride_;
  }

  const CharacterBody& body_;
  const Trip& from_;
  Vec3d heading_;
  Stride stride_;
  double left_;  // the distance that is still to go
  Constraints met_;
  Vec3d face_;  // the normal of the ground that sets the pace
  std::optional<BodyContact> tread_;
};

}  // namespace

Vec3d walk(const CharacterBody& body, Trip& trip, Vec3d motion) {
  const Vec3d heading = normalise(motion);
  double left = length(motion);
  const double piece = std::max(body.stride(), left / kMaxPieces);
  auto gains = [&](const Stride& stride) {
    return dot(stride.end.position - trip.position, heading) > 0;
  };
  trip.isAtRest = left == 0;
  for (int strides = 0; left > 0 && trip.footing && !trip.isAtRest; ++strides) {
    if (strides == kMaxStrides) {
      trip.cutShort = true;
      return {};
    }
    auto take = [&](bool mayClimb) {
      return Strider(body, trip, heading, std::min(left, piece)).take(mayClimb);
    };
    Stride stride = take(true);
    if (stride.hopped && !(gains(stride) && stride.end.footing)) stride = take(false);
    if (!gains(stride) || distance(trip.start, stride.end.position) > trip.reach) {
      // It stays where it was, and tells what stopped it.
      stride.end.position = trip.position;
      stride.end.footing = trip.footing;
      stride.end.isAtRest = true;
    }
    trip = stride.end;
    assert(!trip.footing || body.isWalkable(trip.footing->normal));
    left = left - stride.spent > kGraze ? left - stride.spent : 0;
  }
  return heading * left;
}

}  // namespace warren
