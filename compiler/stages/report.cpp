#include "compiler/stages/report.hpp"

#include <fmt/format.h>

#include <map>

namespace warren {
namespace {

/// In metres. Levels for people fall between these; one in centimetres or kilometres does not.
constexpr Range<double> kPlausibleSize{0.75, 3000};
/// A city is larger, but its rooms are not, and their nooks are narrower than this.
constexpr double kMostPlausibleNook = 2;

void warnOfScale(Report& report, const Mesh& mesh, double nookSize,
                 const CompileSettings& settings) {
  const double size = mesh.bounds.value.size()[longestAxis(mesh.bounds.value.size())];
  if (size < kPlausibleSize.least || (size > kPlausibleSize.most && nookSize > kMostPlausibleNook))
    report.diagnostics.push_back(
        {DiagnosticCode::ImplausibleSize,
         fmt::format("the level is {:.4g} m across; if its units are not metres, set --scale (0.01 "
                     "for centimetres, 0.0254 for inches)",
                     size)});
  if (report.gap <= settings.gap) return;
  std::string message = fmt::format(
      "floats are {:.2g} m apart at this level's far end, so gaps under {:.2g} m are closed",
      report.precision, report.gap);
  if (const Vec3d centre = mesh.bounds.value.centre(); length(centre) > size / 2) {
    const Vec3d origin = centre + settings.origin;
    message += fmt::format("; --origin={:.0f},{:.0f},{:.0f} would make it more precise", origin.x,
                           origin.y, origin.z);
  }
  report.diagnostics.push_back({DiagnosticCode::LowPrecision, message});
}

}  // namespace

static_assert(std::tuple_size_v<decltype(Report::trianglesByKind)> == format::Surface::kKinds);

void reportMesh(const Geometry& geometry, const Structure& structure, double nookSize,
                const CompileSettings& settings, Report& report) {
  const Mesh& mesh = geometry.mesh;
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    ++report.trianglesByKind[size_t(mesh.kindOf(triangle))];
    report.detailTriangles += structure.isDetail(triangle) ? 1 : 0;
  }
  report.precision = mesh.floatSpacing();
  report.gap = geometry.tolerances.gap;
  warnOfScale(report, mesh, nookSize, settings);
}

void reportTangles(const Geometry& geometry, const Bsp& bsp, std::span<const SceneObject> objects,
                   Report& report) {
  std::map<uint32_t, Vec3d> byObject;
  for (const Vec3d point : bsp.tree.tangles)
    geometry.tracer.forEachNear(point, geometry.tolerances.gap, [&](uint32_t triangle) {
      if (bsp.faces.triangleFaces[triangle] != kNone)
        byObject.emplace(geometry.mesh.surfaceOf(triangle).object, point);
    });
  for (const auto& [object, point] : byObject)
    report.diagnostics.push_back(
        {DiagnosticCode::TangledStructure,
         "its faces cross each other so often that some were left out of the "
         "tree, and neither seal nor hide; give it the kind detail or decoration",
         objects[object].name, geometry.frame.out(point).value});
}

void reportPvs(const Geometry& geometry, const CellGraph& cells, const Clusters& clusters,
               const Pvs& pvs, std::span<const SceneObject> objects, Report& report) {
  VisibilityReport& seen = report.visibility;
  const double drawn = std::max(clusters.clusters.back().firstSlot, 1U);
  double volume = 0;
  double weighted = 0;
  for (uint32_t index = 0; index < pvs.triangleCounts.size(); ++index) {
    const CellGraph::Cell& cell = cells.cells[index];
    // The space behind a large hole has ordinary cells, but nobody plays there.
    if (!cell.isPlayable || cell.backArea >= cell.faceArea || cell.volume <= 0) continue;
    const double share = pvs.triangleCounts[index] / drawn;
    if (volume == 0 || share > seen.worstShare) {
      seen.worstShare = share;
      seen.worstCell = index;
      seen.worstPosition = geometry.frame.out(cell.middle).value;
    }
    volume += cell.volume;
    weighted += share * cell.volume;
  }
  if (volume > 0) seen.meanShare = weighted / volume;

  seen.cellsOverBudget = uint32_t(pvs.cellsOverBudget.size());
  if (pvs.cellsOverBudget.empty()) return;
  std::vector<uint32_t> partsOfObjects(objects.size());
  for (const uint32_t cell : pvs.cellsOverBudget)
    for (const ClusterPart& part : clusters.byCell[cell])
      ++partsOfObjects[geometry.mesh.surfaces[clusters.clusters[part.cluster].surface].object];
  report.diagnostics.push_back(
      {DiagnosticCode::VisibilityOverBudget,
       fmt::format("{} cells see too much to get a PVS; views from them are still culled, and "
                   "--vis-effort raises the limit",
                   seen.cellsOverBudget),
       objects[size_t(std::ranges::max_element(partsOfObjects) - partsOfObjects.begin())].name,
       geometry.frame.out(cells.cells[pvs.cellsOverBudget[0]].middle).value});
}

void moveToScene(Report& report, Vec3d origin) {
  auto move = [&](std::vector<Vec3d>& points) {
    for (Vec3d& point : points) point += origin;
  };
  for (Leak& leak : report.leaks) {
    leak.position += origin;
    move(leak.outline);
    move(leak.path);
  }
  for (Diagnostic& diagnostic : report.diagnostics) {
    if (diagnostic.position) *diagnostic.position += origin;
    move(diagnostic.path);
  }
  report.visibility.worstPosition += origin;
}

}  // namespace warren
