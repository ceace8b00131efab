#include "warren/compiler/compile.hpp"

#include <cassert>

#include "compiler/stages/file/level_writer.hpp"
#include "compiler/stages/invariants.hpp"
#include "compiler/stages/leaks/leaks.hpp"
#include "compiler/stages/plugs/plugs.hpp"
#include "compiler/stages/report.hpp"
#include "compiler/support/input_error.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

std::vector<InLevel<Vec3d>> gatherSeeds(const Scene& scene, const CompileSettings& settings) {
  std::vector<InLevel<Vec3d>> seeds(settings.seeds.begin(), settings.seeds.end());
  for (const SceneMarker& marker : scene.markers)
    if (marker.isSeed) seeds.emplace_back(marker.transform.column(3));
  for (InLevel<Vec3d>& seed : seeds) seed.value -= settings.origin;
  return seeds;
}

/// Returns the space that gets cells. It holds the mesh and the seeds near it, with room to jump
/// above an open level.
InLevel<Boundsd> domainAround(const Mesh& mesh, std::span<const InLevel<Vec3d>> seeds) {
  constexpr double kLeastMargin = 4;  // This is in metres.
  const Boundsd& bounds = mesh.bounds.value;
  const double size = mesh.diagonal();
  const double margin = std::max(size / 16, kLeastMargin);
  Boundsd domain = bounds;
  for (const InLevel<Vec3d>& seed : seeds)
    if (bounds.grown(size + margin).contains(seed.value)) domain.add(seed.value);
  return InLevel(domain.grown(margin));
}

/// Divides space into `bsp`, and says what is air. Where detail turns out to be what encloses the
/// air, it becomes structure and space is divided again. Each round takes in detail from further
/// round those plugs than the last, so there are few.
Air divideAndFill(const Geometry& geometry, const ProbeSet& probeSet, const Boundsd& box,
                  Structure& structure, Bsp& bsp, Progress& progress) {
  constexpr double kGrowthOfReach = 4;
  const Tolerances& tolerances = geometry.tolerances;
  for (double reach = probeSet.nookSize;; reach *= kGrowthOfReach) {
    bsp = {};
    bsp.faces = progress.run("faces", [&] { return makeFaces(geometry, structure, progress); });
    assert(isValid(bsp.faces, geometry, structure));

    bsp.tree =
        progress.run("tree", [&] { return buildTree(bsp.faces, box, tolerances, progress); });
    assert(isValid(bsp.tree, bsp.faces));

    bsp.graph = progress.run(
        "portals", [&] { return cutLeafPortals(geometry, bsp.faces, bsp.tree, progress); });
    assert(isValid(bsp.graph, bsp.tree, tolerances));

    Air air = progress.run("air", [&] { return findAir(geometry, bsp, probeSet, progress); });
    assert(isValid(air, bsp.graph, tolerances));

    const std::vector<uint32_t> plugs =
        progress.run("plugs", [&] { return findPlugs(geometry, structure, bsp, air, progress); });
    if (plugs.empty()) return air;
    promoteAround(plugs, reach, structure);
  }
}

/// Each stage is in the folder of its name, and docs/how-it-works.md explains them in this order.
/// Once `afterWeld` is called, the scene's vertices and triangles are not read again.
Compilation runStages(const Scene& scene, const CompileSettings& settings, Task afterWeld,
                      Progress& progress) {
  const std::vector<InLevel<Vec3d>> seeds = gatherSeeds(scene, settings);
  const Mesh mesh = progress.run("mesh", [&] { return weldScene(scene, settings, progress); });
  assert(isValid(mesh));
  afterWeld();
  const InLevel<Boundsd> domain = domainAround(mesh, seeds);

  Frame frame(Mat4d{});
  Bvh bvh = progress.run("bvh", [&] {
    Bvh built;
    runSideBySide([&] { built = buildBvh(mesh, progress); }, [&] { frame = findFrame(mesh); });
    return built;
  });
  assert(isValid(bvh, mesh));
  const Tracer tracer(mesh, bvh, frame);
  const Tolerances tolerances(settings.gap, mesh.floatSpacing());
  const Geometry geometry{mesh, frame, tracer, tolerances};

  Structure structure = progress.run("detail", [&] {
    return findStructure(geometry, scene.surfaces, settings.autoDetail, progress);
  });
  assert(isValid(structure, mesh));

  const Boundsd box = frame.in(domain);
  const ProbeSet probeSet =
      progress.run("probes", [&] { return probeLevel(geometry, structure, seeds, box, progress); });
  assert(isValid(probeSet, box));

  Bsp bsp;
  const Air air = divideAndFill(geometry, probeSet, box, structure, bsp, progress);

  Report report = progress.run("leaks", [&] {
    return explainLeaks({geometry, structure, probeSet, bsp, air, scene.objects}, seeds, progress);
  });
  reportTangles(geometry, bsp, scene.objects, report);
  reportMesh(geometry, structure, probeSet.nookSize, settings, report);

  Props props = progress.run(
      "props", [&] { return findProps(geometry, structure, bsp.tree, air, progress); });
  assert(isValid(props, mesh, structure));
  // Such a level keeps no boxes by which a view could tell that it begins inside a prop.
  if (!hasContents(settings.contents, LevelContents::Collision)) props.hidesItsBacks.clear();

  Cells cells = progress.run("cells", [&] {
    return makeCells(geometry, structure, std::move(bsp), air, probeSet.nookSize, settings,
                     progress);
  });
  assert(isValid(cells.graph, tolerances));

  Clusters clusters = progress.run("clusters", [&] {
    return makeClusters(geometry, structure, props, cells, settings.contents, progress);
  });
  assert(isValid(clusters, mesh));

  Pvs pvs = progress.run(
      "pvs", [&] { return computePvs(cells.graph, clusters, tolerances, settings, progress); });
  assert(isValid(pvs, cells.graph));
  reportPvs(geometry, cells.graph, clusters, pvs, scene.objects, report);

  Antiportals antiportals = progress.run("antiportals", [&] {
    return makeAntiportals(geometry, structure, cells.graph, probeSet.nookSize, progress);
  });
  assert(isValid(antiportals));

  Volumes volumes = progress.run(
      "volumes", [&] { return makeVolumes(scene, mesh, tolerances.gap, report, progress); });
  assert(isValid(volumes));

  // This adds to the BVH's packets, so the tracer must not be used after it.
  StoredParts parts = progress.run("parts", [&] {
    return makeParts(scene, settings.origin, mesh, structure, clusters, bvh, progress);
  });

  std::vector<std::byte> level = progress.run("file", [&] {
    return writeLevel(
        {scene, settings, mesh, frame, domain, air.isSealed(), structure, std::move(bvh),
         std::move(props), std::move(cells), std::move(clusters), std::move(pvs),
         std::move(antiportals), std::move(volumes), std::move(parts)},
        progress);
  });
  assert(isValid(level));

  report.stages = progress.times();
  moveToScene(report, settings.origin);
  return {std::move(level), std::move(report)};
}

Result<Compilation> compileOrFail(const Scene& scene, const CompileSettings& settings,
                                  Task afterWeld, const ProgressCallback& onProgress) {
  Progress progress(onProgress);
  try {
    checkInput(scene, settings);
    Compilation compilation;
    runOnThreads(settings.threads,
                 [&] { compilation = runStages(scene, settings, afterWeld, progress); });
    return compilation;
  } catch (const InputError& error) {
    return Error{ErrorCode::BadInput, error.what()};
  } catch (const Cancelled&) {
    return Error{ErrorCode::Cancelled, "the compile was cancelled"};
  } catch (const std::bad_alloc&) {
    return Error{ErrorCode::OutOfMemory,
                 fmt::format("memory ran out in the stage \"{}\"", progress.stage())};
  }
}

}  // namespace

Result<Compilation> compile(const Scene& scene, const CompileSettings& settings,
                            const ProgressCallback& onProgress) {
  return compileOrFail(
      scene, settings, [] {}, onProgress);
}

Result<Compilation> compile(Scene&& scene, const CompileSettings& settings,
                            const ProgressCallback& onProgress) {
  auto freeGeometry = [&] {
    scene.vertices = std::vector<Vec3d>();
    scene.triangles = std::vector<SceneTriangle>();
  };
  return compileOrFail(scene, settings, freeGeometry, onProgress);
}

}  // namespace warren
