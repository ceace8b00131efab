// warren/compiler/: compile.hpp, report.hpp, scene.hpp and settings.hpp.
#include "warren/compiler/compile.hpp"

#include <algorithm>

#include "check.hpp"
#include "scenes.hpp"
#include "warren/compiler/report.hpp"
#include "warren/compiler/scene.hpp"
#include "warren/compiler/settings.hpp"

namespace release1 {
namespace {

using std::vector;

// A limit may rise.
static_assert(std::is_same_v<decltype(kMaxTriangles), const uint64_t> &&
              kMaxTriangles >= 50'000'000);
static_assert(std::is_same_v<decltype(kMaxLevelSize), const double> && kMaxLevelSize >= 1e6);

static_assert(are<uint32_t>(&SceneSurface::object, &SceneSurface::material));
static_assert(are<SurfaceKind>(&SceneSurface::kind) && are<bool>(&SceneSurface::twoSided));
static_assert(are<std::optional<uint32_t>>(&SceneSurface::layers));
static_assert(are<std::array<uint32_t, 3>>(&SceneTriangle::corners));
static_assert(are<uint32_t>(&SceneTriangle::surface));
static_assert(are<std::string>(&SceneMarker::name) && are<Mat4d>(&SceneMarker::transform));
static_assert(are<std::map<std::string, std::string>>(&SceneMarker::properties));
static_assert(are<bool>(&SceneMarker::isSeed));
static_assert(are<vector<Vec3d>>(&Scene::vertices) &&
              are<vector<SceneTriangle>>(&Scene::triangles));
static_assert(are<vector<std::array<float, 6>>>(&Scene::textureCoordinates));
static_assert(are<vector<SceneSurface>>(&Scene::surfaces));
static_assert(are<vector<std::string>>(&Scene::objects, &Scene::materials));
static_assert(are<vector<SceneMarker>>(&Scene::markers));

static_assert(int(VisibilityMode::Full) == 0 && int(VisibilityMode::Fast) == 1);
static_assert(int(VisibilityMode::None) == 2);
static_assert(are<double>(&Range<double>::least, &Range<double>::most));
static_assert(Range<int>{1, 3}.contains(1) && Range<int>{.least = 1, .most = 3}.contains(3));
static_assert(!Range<int>{1, 3}.contains(0) && !Range<int>{1, 3}.contains(4));
static_assert(are<vector<Vec3d>>(&CompileSettings::seeds) && are<Vec3d>(&CompileSettings::origin));
static_assert(are<double>(&CompileSettings::gap, &CompileSettings::visibilityEffort));
static_assert(are<uint32_t>(&CompileSettings::cellBudget, &CompileSettings::threads));
static_assert(are<VisibilityMode>(&CompileSettings::visibility));
static_assert(are<bool>(&CompileSettings::twoSided));

/// A range may widen.
template <class T>
constexpr bool spans(Range<T> range, T least, T most) {
  return range.contains(least) && range.contains(most);
}
static_assert(spans(CompileSettings::kGapRange, 1e-4, 1.0));
static_assert(spans(CompileSettings::kCellBudgetRange, 0U, 16384U));
static_assert(spans(CompileSettings::kEffortRange, 0.001, 1000.0));
static_assert(spans(CompileSettings::kThreadRange, 0U, 1024U));

static_assert(are<std::string>(&Warning::code, &Warning::message, &StageTime::name));
static_assert(are<std::optional<std::string>>(&Warning::object));
static_assert(are<std::optional<Vec3d>>(&Warning::position));
static_assert(are<vector<Vec3d>>(&Warning::path, &Leak::outline, &Leak::path));
static_assert(are<Vec3d>(&Leak::position, &VisibilityReport::worstPosition));
static_assert(are<double>(&Leak::area, &StageTime::seconds, &Report::precision, &Report::gap));
static_assert(are<vector<std::string>>(&Leak::objects));
static_assert(are<double>(&VisibilityReport::meanShare, &VisibilityReport::worstShare));
static_assert(are<uint32_t>(&VisibilityReport::worstCell, &VisibilityReport::cellsOverBudget));
static_assert(are<std::array<uint64_t, 7>>(&Report::trianglesByKind));
static_assert(are<vector<Leak>>(&Report::leaks) && are<VisibilityReport>(&Report::visibility));
static_assert(are<vector<Warning>>(&Report::warnings) && are<vector<StageTime>>(&Report::stages));
static_assert(are<vector<std::byte>>(&Compilation::level) && are<Report>(&Compilation::report));
static_assert(std::is_same_v<ProgressCallback, std::function<bool(std::string_view, double)>>);

bool isRefused(const Scene& scene, const CompileSettings& settings = {}) {
  const Result<Compilation> result = compile(scene, settings);
  return !result && result.error().code == ErrorCode::BadInput && !result.error().message.empty();
}

std::optional<Warning> warningOf(const char* code, const Scene& scene,
                                 const CompileSettings& settings = {}) {
  const Compiled compiled(scene, settings);
  for (const Warning& warning : compiled.output.report.warnings)
    if (warning.code == code && !warning.message.empty()) return warning;
  return {};
}

/// The room, with a rectangle cut from the middle of its wall at z = 4, which is an object.
Scene holedRoom(double width, double height) {
  Scene scene = roomScene();
  scene.triangles.resize(10);
  addObject(scene, "wall");
  const std::array<Vec3d, 4> outer{{{0, 0, 4}, {0, 3, 4}, {4, 3, 4}, {4, 0, 4}}};
  auto inner = [&](size_t i) {
    return Vec3d{2 + (outer[i].x - 2) * width / 4, 1.5 + (outer[i].y - 1.5) * height / 3, 4};
  };
  for (size_t i = 0; i < 4; ++i)
    addQuad(scene, {outer[i], outer[(i + 1) % 4], inner((i + 1) % 4), inner(i)});
  return scene;
}

void checkInitialisers() {
  const CompileSettings usual;
  CHECK(usual.seeds.empty() && usual.gap == 0.002 && usual.cellBudget == 0);
  CHECK(usual.visibility == VisibilityMode::Full && usual.visibilityEffort == 1);
  CHECK(!usual.twoSided && usual.origin == Vec3d{} && usual.threads == 0);
  const CompileSettings all{{{1, 2, 3}}, 0.5, 7, VisibilityMode::Fast, 2, true, {4, 5, 6}, 3};
  CHECK(all.seeds.at(0).z == 3 && all.gap == 0.5 && all.cellBudget == 7);
  CHECK(all.visibilityEffort == 2 && all.twoSided && all.origin.x == 4 && all.threads == 3);

  Scene bare;
  bare.vertices = {{0, 0, 0}, {0, 0, 9}, {9, 0, 0}};
  bare.triangles = {{.corners = {0, 1, 2}}};
  const Compiled ground(bare, {.visibility = VisibilityMode::Fast});
  CHECK(ground.level.objectName(0) == "level" && ground.level.materialName(0) == "default");
  CHECK(ground.level.triangle(0).kind == SurfaceKind::Solid && !ground.level.info().sealed);

  const SceneSurface surface{1, 0, SurfaceKind::Sky, 6U, true};
  const Compiled named(
      Scene{bare.vertices, {{{0, 1, 2}, 0}}, {}, {surface}, {"spare", "lid"}, {"cloud"}, {}});
  const Triangle lid = named.level.triangle(0);
  CHECK(named.level.objectName(lid.object) == "lid" && named.level.materialName(0) == "cloud");
  CHECK(lid.kind == SurfaceKind::Sky && lid.layers == 6 && lid.twoSided);

  CHECK(Warning{"code", "message"}.message == "message" && StageTime{"read", 2}.seconds == 2);
}

void checkReport() {
  const Report& report = house().output.report;
  CHECK(report.trianglesByKind[size_t(SurfaceKind::Solid)] == 72);
  for (size_t kind = 1; kind < 7; ++kind) CHECK(report.trianglesByKind[kind] == 2);
  CHECK(report.precision > 0 && report.precision < 1e-5 && report.gap == 0.002);
  CHECK(report.leaks.empty() && report.warnings.empty() && !report.stages.empty());
  for (const StageTime& stage : report.stages) CHECK(!stage.name.empty() && stage.seconds >= 0);

  const VisibilityReport& seen = report.visibility;
  CHECK(seen.meanShare > 0 && seen.meanShare <= seen.worstShare + 1e-6 && seen.worstShare <= 1);
  CHECK(seen.worstCell < house().level.info().cells && seen.cellsOverBudget == 0);
  CHECK(Boundsd{{0, 0, 0}, {12, 3, 6}}.contains(seen.worstPosition));
}

void checkLeaks() {
  const Vec3d seed{1, 1, 1}, hole{2, 1.5, 4};
  const Compiled holed(holedRoom(1, 1), {.seeds = {seed}, .origin = {10, 0, 0}});
  CHECK(!holed.level.info().sealed && holed.output.report.leaks.size() == 1);
  const Leak& leak = holed.output.report.leaks.at(0);
  CHECK(isNear(leak.position, hole, 0.5) && isNear(leak.area, 1, 0.1));
  CHECK(lists(leak.objects, "wall") && leak.outline.size() >= 3);
  for (const Vec3d corner : leak.outline) CHECK(isNear(corner, hole, 0.6));
  CHECK(isNear(leak.path.at(0), seed, 0.5) && isNear(leak.path.back(), hole, 0.6));

  const Scene cracked = holedRoom(0.02, 1);
  CHECK(!Compiled(cracked, {.seeds = {seed}}).level.info().sealed);
  const Compiled closed(cracked, {.seeds = {seed}, .gap = 0.03});
  CHECK(closed.level.info().sealed && closed.output.report.gap == 0.03);
}

void checkWarnings() {
  CHECK(warningOf("seed-out-of-bounds", roomScene(), {.seeds = {{2, 1, 2}, {900, 0, 0}}}));
  const Vec3d inPartition{6, 1, 1};
  const Warning buried =
      warningOf("seed-sees-back-faces", houseScene(), {.seeds = {inPartition}}).value();
  CHECK(isNear(buried.position.value(), inPartition, 0.1));

  Scene reversed = roomScene(), tiny = roomScene(), distant = roomScene();
  for (SceneTriangle& triangle : reversed.triangles) std::ranges::reverse(triangle.corners);
  for (Vec3d& vertex : tiny.vertices) vertex = vertex / 10;
  for (Vec3d& vertex : distant.vertices) vertex.x += 100'000;
  CHECK(warningOf("inside-out", reversed));
  CHECK(warningOf("implausible-size", tiny));
  CHECK(warningOf("low-precision", distant));
  CHECK(!warningOf("low-precision", distant, {.origin = {100'000, 0, 0}}));

  Scene ajar = roomScene(), walledUp = houseScene();
  addObject(ajar, "leaf", {.kind = SurfaceKind::Door});
  addQuad(ajar, {{{2, 0, 0}, {2, 2, 0}, {2, 2, 1}, {2, 0, 1}}});
  const Warning bypassed = warningOf("door-does-not-separate", ajar).value();
  CHECK(bypassed.object == "leaf" && bypassed.path.size() >= 2);
  walledUp.textureCoordinates.clear();
  addObject(walledUp, "hatch", {.kind = SurfaceKind::Door});
  addQuad(walledUp, {{{6, 1, 1}, {6, 2, 1}, {6, 2, 2}, {6, 1, 2}}});
  CHECK(warningOf("door-closes-nothing", walledUp).value().object == "hatch");
}

void checkSettings() {
  CHECK(Compiled(houseScene(), {.threads = 1}).output.level == house().output.level);
  CHECK(Compiled(houseScene(), {.threads = 3}).output.level == house().output.level);

  const Compiled shifted(houseScene(), {.origin = {6, 0, 3}});
  CHECK(shifted.level.info().origin == Vec3d{6, 0, 3});
  CHECK(shifted.level.info().bounds.min == Vec3{-6, 0, -3});
  CHECK(shifted.level.marker(0).position() == Vec3{-4, 1, 0});

  const Compiled blind(houseScene(), {.visibility = VisibilityMode::None});
  CHECK(!blind.level.info().hasPvs && blind.level.cell(blind.level.locate(kWest)).seesEverything);
  CHECK(Compiled(roomScene(), {.twoSided = true}).level.triangle(0).twoSided);
}

void checkProgress() {
  std::string lastStage;
  double lastDone = 0;
  const ProgressCallback watch = [&](std::string_view stage, double done) {
    CHECK(!stage.empty() && done >= (stage == lastStage ? lastDone : 0) && done <= 1);
    lastStage = stage;
    lastDone = done;
    return true;
  };
  CHECK(compile(roomScene(), {}, watch) && !lastStage.empty());
  CHECK(compile(roomScene()) && compile(roomScene(), {}) && compile(roomScene(), {}, {}));

  const auto cancelled = compile(roomScene(), {}, [](std::string_view, double) { return false; });
  CHECK(!cancelled && cancelled.error().code == ErrorCode::Cancelled);
}

void checkRefusals() {
  Scene stray = roomScene(), unreal = roomScene(), vast = roomScene();
  stray.triangles[0].corners[0] = 1000;
  unreal.vertices[0].x = NAN;
  vast.vertices[0].x = -2 * kMaxLevelSize;
  CHECK(isRefused(stray));
  CHECK(isRefused(unreal));
  CHECK(isRefused(vast));
  CHECK(isRefused(roomScene(), {.gap = -1}));
}

}  // namespace

void checkCompile() {
  checkInitialisers();
  checkReport();
  checkLeaks();
  checkWarnings();
  checkSettings();
  checkProgress();
  checkRefusals();
}

}  // namespace release1
