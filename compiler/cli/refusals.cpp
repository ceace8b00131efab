#include "compiler/cli/refusals.hpp"

#include <fmt/ranges.h>

#include <set>

#include "common/surface_kinds.hpp"
#include "compiler/cli/terminal.hpp"
#include "compiler/support/input_error.hpp"

namespace warren {

std::optional<Diagnostic> checkOrigin(const Scene& scene, Vec3d origin) {
  Boundsd bounds;
  for (const SceneTriangle& triangle : scene.triangles)
    if (isGeometry(scene.surfaces[triangle.surface].kind))
      for (const uint32_t corner : triangle.corners) bounds.add(scene.vertices[corner]);

  auto isCoarseFrom = [&](Vec3d point) {
    constexpr double kReach = 131'072;  // From here on, floats are 1/64 m apart.
    for (const Vec3d corner : {bounds.min, bounds.max})
      if (const Vec3d away = absolute(corner - point); away[longestAxis(away)] >= kReach)
        return true;
    return false;
  };
  if (bounds.empty() || !isCoarseFrom(origin)) return std::nullopt;
  const Vec3d centre = bounds.centre();
  const Vec3d better{std::round(centre.x), std::round(centre.y), std::round(centre.z)};
  if (isCoarseFrom(better)) return std::nullopt;
  return Diagnostic{
      DiagnosticCode::FarFromOrigin,
      fmt::format("the level lies so far from its origin that floats there are coarser than 1 cm; "
                  "add --origin={:.0f},{:.0f},{:.0f}",
                  better.x, better.y, better.z),
      std::nullopt, centre};
}

void refuseLosses(std::vector<Diagnostic> diagnostics, std::span<const Allowance> allowances) {
  takeAllowed(diagnostics, allowances);
  std::erase_if(diagnostics, [](const Diagnostic& diagnostic) {
    return diagnostic.severity() != Severity::Error;
  });
  if (diagnostics.empty()) return;
  tellDiagnostics(diagnostics, Severity::Error, nullptr);
  std::set<std::string_view> codes;
  for (const Diagnostic& diagnostic : diagnostics) codes.insert(diagnostic.codeName());
  throw InputError("the level would lose geometry; to go on all the same, add --allow {}",
                   fmt::join(codes, " --allow "));
}

}  // namespace warren
