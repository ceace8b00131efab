// Each wall gets a skin: a prism round its panel, of which no point is 0.3 m from that panel.
// Space is cut by the skins' planes until each piece either lies in a skin, or has no wall in it
// and is a chamber. The centre of a ball of that radius is never in a skin, so wherever it can go,
// it goes from chamber to chamber through their gates. This is an approximate cell decomposition,
// as in Latombe, "Robot motion planning" (1991).
//
// A skin swallows all the relief that lies in it, so a wall costs no more than its large panels
// or its area, whichever is less. Crowded places are first cut along a fixed grid of cubes, so that
// no plane reaches far, and a room is cut no more coarsely for what lies beyond it.
#include "runtime/sound/chambers.hpp"

#include "runtime/sound/carving.hpp"
#include "runtime/sound/nearest_first.hpp"
#include "warren/geometry/face.hpp"

namespace warren {
namespace {

constexpr double kBallRadius = 0.3;
/// A skin reaches at most this far from its panel's plane, and this far past an edge or a bevel.
constexpr double kMostHeight = 0.2, kMostOverhang = 0.15;
// An edge and a bevel meet at a right angle or wider, so their corner is at most root 2 as far out.
constexpr double kMostReach = kBallRadius - 2 * kMostPanelError;
static_assert(kMostHeight * kMostHeight + 2 * kMostOverhang * kMostOverhang <
              kMostReach * kMostReach);
/// A cut passes this far from the panel that it is made for, which closes narrow cracks.
constexpr double kLeastSkin = 0.05;
/// No wall comes this close to a chamber, so rounding cannot put one on a line within it.
constexpr double kChamberClearance = 0.005;

/// Two panels may be of one curved surface if the cosine between them is within these.
constexpr float kLeastCosineOfCurve = 0.7F, kCosineOfFlat = 0.9999F;

/// A cube is cut in two while it holds the first corners of more panels than this.
constexpr size_t kMostInCube = 96;
constexpr double kSmallestCube = 2;
/// The grid is moved off the round numbers at which walls tend to stand.
constexpr Vec3d kGridOrigin{0.37, -1.63, 0.37};

class ChamberFinder {
 public:
  ChamberFinder(std::span<const Panel> panels, const Bounds& box)
      : panels_(panels), carving_(Boundsd(box)) {
    found_.tree = {box, {{}}};
  }

  Chambers run(std::vector<uint32_t> panels) && {
    constexpr double kHalfGrid = 0x1p31;
    pieces_.push_back(
        {.panels = std::move(panels), .cube = Boundsd{kGridOrigin, kGridOrigin}.grown(kHalfGrid)});
    while (!pieces_.empty()) {
      Piece& piece = pieces_.back();
      if (isCrowded(piece)) {
        halveCube();
        continue;
      }
      piece.cube = {};
      while (!piece.panels.empty() &&
             !carving_.touches(cornersOf(piece.panels.back()), kChamberClearance))
        piece.panels.pop_back();
      if (piece.panels.empty())
        addChamber();
      else
        cutOutSkin(piece.panels.back());
    }
    return std::move(found_);
  }

 private:
  struct Piece {
    std::vector<uint32_t> panels;  // These may touch it. The largest is last.
    Boundsd cube;                  // This is empty once the piece is no box of the grid.
    uint32_t parent = 0, side = 0;
    uint32_t doors = 0;
  };

  std::array<Vec3d, 4> cornersOf(uint32_t index) const {
    const auto& [a, b, c, d] = panels_[index].corners;
    return {Vec3d(a), Vec3d(b), Vec3d(c), Vec3d(d)};
  }

  /// The least and the greatest distance from a plane to a panel's corners.
  std::pair<double, double> spanOf(uint32_t index, const Planed& plane) const {
    double low = Boundsd::kFar;
    double high = -low;
    for (const Vec3 corner : panels_[index].corners) {
      const double away = plane.distanceTo(Vec3d(corner));
      low = std::min(low, away);
      high = std::max(high, away);
    }
    return {low, high};
  }

  bool isCrowded(const Piece& piece) const {
    if (piece.cube.empty() || piece.cube.size().z <= kSmallestCube) return false;
    size_t count = 0;
    for (const uint32_t index : piece.panels)
      if (piece.cube.contains(cornersOf(index)[0]) && ++count > kMostInCube) return true;
    return false;
  }

  void halveCube() {
    Boundsd& cube = pieces_.back().cube;
    const int axis = longestAxis(cube.size());
    const double middle = cube.centre()[axis];
    Vec3d normal;
    normal[axis] = 1;
    if (middle <= found_.tree.box.min[axis]) {
      cube.min[axis] = middle;
    } else if (middle >= found_.tree.box.max[axis]) {
      cube.max[axis] = middle;
    } else {
      split({normal, -middle});
      pieces_.back().cube.max[axis] = middle;
      pieces_[pieces_.size() - 2].cube.min[axis] = middle;
    }
  }

  /// Cuts the piece down to what is in a panel's skin. A door may be open, so its skin stays.
  void cutOutSkin(uint32_t index) {
    const auto corners = cornersOf(index);
    const Panel& panel = panels_[index];
    const Planed plane = Planed::fromNormal(normalise(areaVector(corners)), corners[0]);
    // The skin is made thick enough for each panel that it can hold whole.
    double above = 0;
    double below = kLeastSkin / 4;  // so that the middle of a door's skin is not in the door
    bool isCurved = false;
    for (const uint32_t other : pieces_.back().panels) {
      const auto [low, high] = spanOf(other, plane);
      if (std::max(high, -low) > kMostHeight - kLeastSkin) {
        const float cosine = dot(panel.normal, panels_[other].normal);
        isCurved |= cosine > kLeastCosineOfCurve && cosine < kCosineOfFlat;
        continue;
      }
      above = std::max(above, high);
      below = std::max(below, -low);
    }
    // On curved ground, a panel's plane would slice its neighbours. So its column is cut out first,
    // along an axis, which they share.
    if (isCurved) {
      Vec3d up;
      const int axis = longestAxis(plane.normal);
      up[axis] = plane.normal[axis];
      trimEdges(panel, up);
    }
    trim(plane, kMostHeight, above + kLeastSkin);
    trim(plane.flipped(), kMostHeight, below + kLeastSkin);
    trimEdges(panel, plane.normal);
    trimCorners(panel, plane.normal);

    const uint32_t door = panels_[index].door;
    if (door == kNone) return finish(kNone);
    Piece& piece = pieces_.back();
    piece.doors = piece.doors * 0x10001 + door + 1;
    std::erase_if(piece.panels, [&](uint32_t other) { return panels_[other].door == door; });
  }

  static Vec3d directionOf(const Panel& panel, size_t edge) {
    return normalise(Vec3d(panel.corner(edge + 1)) - Vec3d(panel.corner(edge)));
  }

  /// Cuts beside each edge, along a direction that points to the panel's front.
  void trimEdges(const Panel& panel, Vec3d up) {
    for (size_t i = 0; i < panel.count; ++i) {
      const Vec3d outward = normalise(cross(directionOf(panel, i), up));
      trim(Planed::fromNormal(outward, Vec3d(panel.corners[i])), kMostOverhang, kLeastSkin);
    }
  }

  void trimCorners(const Panel& panel, Vec3d normal) {
    for (size_t i = 0; i < panel.count; ++i) {
      // Both terms point the same way. One vanishes at a sharp corner, and the other at a blunt
      // one.
      const Vec3d before = directionOf(panel, i + panel.count - 1);
      const Vec3d after = directionOf(panel, i);
      const Vec3d bevel = normalise(cross(before + after, normal) + (before - after));
      trim(Planed::fromNormal(bevel, Vec3d(panel.corners[i])), kMostOverhang, kLeastSkin);
    }
  }

  /// If the piece reaches more than `most` before a plane, cuts off what is more than `kept`.
  void trim(const Planed& plane, double most, double kept) {
    if (carving_.reachesPast({plane.normal, plane.offset - most}))
      split({plane.normal, plane.offset - kept});
  }

  void split(const Planed& plane) {
    carving_.split(plane);
    const auto node = uint32_t(found_.tree.nodes.size());
    found_.tree.nodes.push_back({plane, {}});
    Piece& front = pieces_.back();
    found_.tree.nodes[front.parent].children[front.side] = node;
    front.parent = node;
    front.side = 0;

    Piece back{{}, front.cube, node, 1, front.doors};
    back.panels.reserve(front.panels.size());
    std::erase_if(front.panels, [&](uint32_t index) {
      const auto [low, high] = spanOf(index, plane);
      if (low <= kChamberClearance) back.panels.push_back(index);
      return high < -kChamberClearance;
    });
    pieces_.push_back(std::move(back));
  }

  void addChamber() {
    const auto& corners = carving_.corners();
    if (corners.empty()) return finish(kNone);
    const Vec3d centre = meanOf(corners);
    const bool isRoomy = std::ranges::any_of(
        corners, [&](Vec3d corner) { return distance(centre, corner) > kBallRadius; });
    found_.all.push_back(
        {Vec3(centre), float(carving_.depthOf(centre)), isRoomy, pieces_.back().doors});
    finish(uint32_t(found_.all.size() - 1));
  }

  void finish(uint32_t chamber) {
    carving_.finish(chamber, [&](uint32_t other, Vec3d middle) {
      found_.gates.push_back({Vec3(middle), {chamber, other}});
    });
    const Piece& piece = pieces_.back();
    found_.tree.nodes[piece.parent].children[piece.side] = ChamberTree::kIsLeaf | chamber;
    pieces_.pop_back();
  }

  std::span<const Panel> panels_;
  Carving carving_;
  std::vector<Piece> pieces_;  // These go in step with the carving's stack.
  Chambers found_;
};

}  // namespace

Vec3 ChamberTree::clamp(Vec3 point) const {
  for (int axis = 0; axis < 3; ++axis)
    point[axis] = std::clamp(point[axis], box.min[axis], box.max[axis]);
  return point;
}

uint32_t ChamberTree::locate(Vec3 point) const {
  uint32_t child = nodes[0].children[0];
  while (child < kIsLeaf)
    child = nodes[child].children[nodes[child].plane.distanceTo(Vec3d(point)) >= 0 ? 0 : 1];
  return child == kNone ? kNone : child & ~kIsLeaf;
}

Chambers findChambers(std::span<const Panel> panels) {
  constexpr float kAirRound = 2;  // in metres, which leaves room to pass outside every wall
  Bounds box;
  std::vector<uint64_t> byArea;
  for (const Panel& panel : panels) {
    for (const Vec3 corner : panel.corners) box.add(corner);
    byArea.push_back(rankOf(length(areaVector(panel.corners)), uint32_t(byArea.size())));
  }
  std::ranges::sort(byArea);
  std::vector<uint32_t> order(byArea.size());
  std::ranges::transform(byArea, order.begin(), itemOf);
  if (box.empty()) box.add(Vec3{});
  return ChamberFinder(panels, box.grown(kAirRound)).run(std::move(order));
}

}  // namespace warren
