#include "warren/compiler/compile.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "compiler/stages/output/findings.hpp"
#include "compiler/stages/output/level_writer.hpp"
#include "compiler/stages/regions/doors.hpp"
#include "compiler/stages/regions/leaks.hpp"
#include "compiler/support/input_error.hpp"

namespace warren {
namespace {

/// In the level's coordinates.
std::vector<Vec3d> gatherSeeds(const Scene& scene, const CompileSettings& settings) {
  std::vector<Vec3d> seeds = settings.seeds;
  for (const SceneMarker& marker : scene.markers)
    if (marker.isSeed) seeds.push_back(marker.transform.column(3));
  for (Vec3d& seed : seeds) seed -= settings.origin;
  return seeds;
}

Compilation runStages(const Scene& scene, const CompileSettings& settings, Progress& progress) {
  const std::vector<Vec3d> seeds = gatherSeeds(scene, settings);
  const Mesh mesh = progress.run("mesh", [&] { return weldScene(scene, settings); });
  const Tolerances tolerances(settings.gap, mesh.floatSpacing());
  const Bvh bvh = progress.run("collision", [&] { return buildBvh(mesh); });

  const Frame frame = findFrame(mesh);
  const Faces faces = progress.run("planes", [&] { return makeFaces(mesh, frame, tolerances); });
  const Tree tree = progress.run("tree", [&] { return buildTree(faces, tolerances, progress); });
  const Tracer tracer(mesh, bvh, frame);
  const Boundsd domain = domainAround(mesh.bounds, seeds, tolerances);
  const Space space{mesh, frame, tolerances, tracer, faces, tree, domain, frame.in(domain)};
  LeafGraph graph = progress.run("portals", [&] { return linkLeaves(space, progress); });

  Report report;
  Air air = progress.run("regions", [&] { return findAir(space, graph, seeds); });
  const std::vector<bool> beyondHoles = progress.run("leaks", [&] {
    std::vector<bool> beyond = findAirBeyondHoles(graph, air);
    while (closeFalseLeaks(space, graph, air, beyond)) {
      air = findAir(space, graph, seeds);
      beyond = findAirBeyondHoles(graph, air);
    }
    report.warnings = air.warnings;
    report.leaks = describeHoles(space, graph, air, beyond, scene.objects);
    std::ranges::copy(checkDoors(space, graph, air, scene.objects), back_inserter(report.warnings));
    return beyond;
  });
  const Cells cells =
      progress.run("cells", [&] { return makeCells(space, graph, air, beyondHoles, settings); });

  const Chunks chunks = progress.run("chunks", [&] { return makeChunks(space, cells, progress); });
  Layout layout = progress.run("layout", [&] {
    return layOut({scene, settings.origin, space, bvh, air.sealed, cells, chunks});
  });
  Pvs pvs = progress.run("visibility", [&] {
    return computePvs(space, cells, chunks, settings, layout.bytes(), progress);
  });
  report.visibility = pvs.report;
  std::vector<std::byte> level =
      progress.run("file", [&] { return writeLevel(std::move(layout), std::move(pvs)); });

  report.stages = progress.times();
  completeReport(report, mesh, tolerances, settings);
  return {std::move(level), std::move(report)};
}

}  // namespace

Result<Compilation> compile(const Scene& scene, const CompileSettings& settings,
                            const ProgressCallback& onProgress) {
  Progress progress(onProgress);
  try {
    checkInput(scene, settings);
    // More threads than the process may run would only draw a complaint from TBB.
    const auto allowed =
        tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    tbb::task_arena arena(
        int(settings.threads == 0 ? allowed : std::min<size_t>(settings.threads, allowed)));
    return arena.execute([&] { return runStages(scene, settings, progress); });
  } catch (const InputError& error) {
    return Error{ErrorCode::BadInput, error.what()};
  } catch (const Cancelled&) {
    return Error{ErrorCode::Cancelled, "the compile was cancelled"};
  } catch (const std::bad_alloc&) {
    return Error{ErrorCode::OutOfMemory,
                 fmt::format("memory ran out in the stage \"{}\"", progress.stage())};
  }
}

}  // namespace warren
