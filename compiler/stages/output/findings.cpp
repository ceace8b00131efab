#include "compiler/stages/output/findings.hpp"

#include <fmt/format.h>

namespace warren {
namespace {

/// In metres. Levels for people fall between these; one in centimetres or kilometres does not.
constexpr Range<double> kPlausibleSize{0.75, 3000};

void warnOfScale(Report& report, const Mesh& mesh, const CompileSettings& settings) {
  const double size = mesh.bounds.size()[longestAxis(mesh.bounds.size())];
  if (!kPlausibleSize.contains(size))
    report.warnings.push_back(
        {"implausible-size",
         fmt::format("the level is {:.4g} m across; if its units are not metres, set --scale (0.01 "
                     "for centimetres, 0.0254 for inches)",
                     size)});
  if (report.gap <= settings.gap) return;
  std::string message = fmt::format(
      "floats are {:.2g} m apart at this level's far end, so gaps under {:.2g} m are closed",
      report.precision, report.gap);
  if (const Vec3d centre = mesh.bounds.centre(); length(centre) > size / 2) {
    const Vec3d origin = centre + settings.origin;
    message += fmt::format("; --origin={:.0f},{:.0f},{:.0f} would make it more precise", origin.x,
                           origin.y, origin.z);
  }
  report.warnings.push_back({"low-precision", message});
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
  for (Warning& warning : report.warnings) {
    if (warning.position) *warning.position += origin;
    move(warning.path);
  }
  report.visibility.worstPosition += origin;
}

}  // namespace

void completeReport(Report& report, const Mesh& mesh, const Tolerances& tolerances,
                    const CompileSettings& settings) {
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle)
    if (const auto kind = size_t(mesh.kindOf(triangle)); kind < report.trianglesByKind.size())
      ++report.trianglesByKind[kind];
  report.precision = mesh.floatSpacing();
  report.gap = tolerances.gap;
  warnOfScale(report, mesh, settings);
  if (report.visibility.cellsOverBudget > 0)
    report.warnings.push_back(
        {"visibility-over-budget",
         fmt::format("{} cells ran out of work and list more than they need to; raise --vis-effort "
                     "or lower --cell-budget",
                     report.visibility.cellsOverBudget)});
  moveToScene(report, settings.origin);
}

}  // namespace warren
