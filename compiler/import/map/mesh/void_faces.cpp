#include "compiler/import/map/mesh/void_faces.hpp"

#include <algorithm>

#include "compiler/import/attributes.hpp"
#include "warren/compiler/compile.hpp"
#include "warren/level.hpp"

namespace warren::map {
namespace {

/// Every face is solid here, whatever its kind, since a skipped side is as much a wall as any.
Scene hullOf(const MapFaces& map, double scale) {
  Scene scene;
  scene.surfaces[0].isStructure = true;
  for (const Face& face : map.faces) {
    if (face.hull != HullRelation::OfHull) continue;
    const auto first = uint32_t(scene.vertices.size());
    for (const Corner& corner : face.corners)
      scene.vertices.push_back(map.toMetres.direction(corner.position) * scale);
    for (uint32_t last = first + 2; last < scene.vertices.size(); ++last)
      scene.triangles.push_back({{first, last - 1, last}});
  }
  for (const Model::Node& node : map.model.nodes)
    if (node.role == Model::Role::Empty && isSeed(node))
      scene.markers.push_back(
          {node.name, Mat4d::translation(node.transform.column(3) * scale), {}, true});
  return scene;
}

/// Where walls meet only at their edges, the rim of an outer face touches the room. A polygon that
/// is all rim stays whole.
Polygon withoutRim(const Polygon& polygon, double width) {
  const Vec3d normal = normalise(areaVector(polygon));
  Polygon inner = polygon;
  for (size_t edge = 0; edge < polygon.size(); ++edge)
    if (!clip(inner, widened(edgePlane(polygon, normal, edge), -width))) return polygon;
  return inner;
}

/// Whether any point of the polygon is within `reach` of a cell. Its middle cannot speak for it,
/// since a wall that meets it only along a line leaves it uncut. So it is halved until no box round
/// a piece touches a cell, or the middle of one does.
bool bordersOnCell(const Level& hull, const Polygon& polygon, double reach) {
  // A face that takes longer to decide is kept.
  constexpr size_t kMostPieces = 1 << 16;
  auto touchesCell = [&](const Boundsd& box) {
    std::array<uint32_t, 1> cell{};
    return hull.cellsTouching(Bounds(box.grown(reach)), cell).count > 0;
  };
  std::vector<Polygon> pieces = {polygon};
  for (size_t next = 0; next < pieces.size(); ++next) {
    const Polygon piece = std::move(pieces[next]);
    const Boundsd box = boundsOf(piece);
    if (!touchesCell(box)) continue;
    const Vec3d middle = middleOf(piece);
    const int axis = longestAxis(box.size());
    if (touchesCell({middle, middle}) || box.size()[axis] < reach || pieces.size() > kMostPieces)
      return true;
    Vec3d across;
    across[axis] = 1;
    pieces.resize(pieces.size() + 2);
    split(piece, Planed::fromNormal(across, box.centre()), 0, pieces[pieces.size() - 2],
          pieces.back());
  }
  return false;
}

}  // namespace

void dropVoidFaces(MapFaces& map, const ImportSettings& settings) {
  if (settings.flipWinding) return;
  CompileSettings draft = *settings.mapMesh;
  draft.visibility = VisibilityMode::None;
  draft.contents = LevelContents::All;
  // Whatever keeps the hull from compiling is reported by the compile of the whole level.
  const Result<Compilation> compiled = compile(hullOf(map, settings.scale), draft);
  if (!compiled) return;
  const Result<Level> hull = Level::view(compiled->level);
  if (!hull || !hull->info().sealed) return;

  // Within the gap of a wall, a point may be taken for either side of it.
  const double reach = 2 * compiled->report.gap;
  std::erase_if(map.faces, [&](const Face& face) {
    if (face.hull == HullRelation::Free) return false;
    Polygon polygon;
    for (const Corner& corner : face.corners)
      polygon.push_back(map.toMetres.direction(corner.position) * settings.scale - draft.origin);
    return !bordersOnCell(*hull, withoutRim(polygon, 3 * reach), reach);
  });
}

}  // namespace warren::map
