// All that runs on more than one thread. It is a program of its own, so that ThreadSanitizer need
// build no other test.
#ifdef WARREN_WITH_TBB
#include <tbb/global_control.h>
#endif

#include <atomic>
#include <future>
#include <set>
#include <thread>

#include "compiler/support/parallel.hpp"
#include "tests/compiler/import/importing.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/shapes.hpp"
#include "tests/support/sight.hpp"

namespace warren::test {
namespace {

/// A level that is large enough for every stage to fork. The pillars make a deep tree and many
/// cells, the ball and the bush many packets and one large run of a cluster's members, and the hole
/// a void and two minimum cuts. The tiles make several blocks of faces.
Scene levelThatForks() {
  SceneBuilder builder = pillarHall(400);
  builder.scene.surfaces[0].isStructure = true;
  builder.scene.triangles.erase(builder.scene.triangles.begin());
  builder.object("ball", SurfaceKind::Detail);
  addBall(builder, {0, 2, 0}, 0.2, 48);
  Random random(1);
  builder.object("bush", SurfaceKind::Detail);
  for (int leaf = 0; leaf < 42000; ++leaf) {
    const Vec3d at = random.inside({{-19, 4, -19}, {19, 4.9, 19}});
    builder.face({at, at + Vec3d{0.01, 0, 0}, at + Vec3d{0, 0.01, 0}});
  }
  builder.object("tiles");
  builder.scene.surfaces.back().isStructure = true;
  for (int tile = 0; tile < 8400; ++tile) {
    const Vec3d at = random.inside({{-19, 0, -19}, {19, 0, 19}});
    builder.face({at, at + Vec3d{0, 0, 0.01}, at + Vec3d{0.01, 0, 0}});
  }
  return builder.scene;
}

TEST_CASE("the bytes do not depend on the count of threads") {
#ifdef WARREN_WITH_TBB
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 8);
#endif
  const bool isLarge = GENERATE(true, false);
  const Scene scene = isLarge ? levelThatForks() : everyFeature();
  const Compiled alone(scene, {.cellBudget = 64, .threads = 1});
  const Compiled together(scene, {.cellBudget = 64, .threads = 8});
  CHECK((alone.output.level == together.output.level));
  if (isLarge) CHECK(alone.level.info().nodes > 1024);
}

TEST_CASE("listeners on several threads share one survey") {
  const Compiled compiled(SceneBuilder().rooms({kWestRoom, kEastRoom, kDoorway}).scene);
  const SoundSurvey survey(compiled.level);
  auto sumOfDistances = [&] {
    SoundListener listener(survey);
    Random random(1);
    float sum = 0;
    for (int round = 0; round < 200; ++round) {
      listener.listen(Vec3(random.inside(kWestRoom)), 20);
      sum += listener.hear(Vec3(random.inside(kEastRoom))).value().distance;
    }
    return sum;
  };
  auto other = std::async(std::launch::async, sumOfDistances);
  const float own = sumOfDistances();
  CHECK(own == other.get());
}

TEST_CASE("progress rises through each stage, and any call of it can cancel") {
  const Scene scene = pillarHall(64).scene;
  std::vector<std::pair<std::string, double>> calls;
  const Result<Compilation> result = compile(scene, {}, [&](std::string_view stage, double done) {
    calls.emplace_back(stage, done);
    return true;
  });
  REQUIRE(result);
  for (size_t call = 1; call < calls.size(); ++call) {
    const bool isSameStage = calls[call].first == calls[call - 1].first;
    REQUIRE(
        (isSameStage ? calls[call].second >= calls[call - 1].second : calls[call - 1].second == 1));
  }

  for (const StageTime& cancelled : result->report.stages) {
    CAPTURE(cancelled.name);
    std::string last;
    const Result<Compilation> stopped = compile(scene, {}, [&](std::string_view stage, double) {
      last = stage;
      return stage != cancelled.name;
    });
    REQUIRE_FALSE(stopped);
    CHECK(stopped.error().code == ErrorCode::Cancelled);
    CHECK(last == cancelled.name);
  }
}

TEST_CASE("each stage reports before it ends, and a compile that is cancelled there stops") {
  Scene scene = everyFeatureAndYard();
  scene.textureCoordinates.clear();
  scene.triangles.erase(scene.triangles.begin());  // A hole gives the plugs and leaks their work.
  const CompileSettings settings{.cellBudget = 16, .threads = 4};
  std::set<std::string> reporting;
  REQUIRE(compile(scene, settings, [&](std::string_view stage, double done) {
    if (done > 0 && done < 1) reporting.emplace(stage);
    return true;
  }));
  for (const char* stage :
       {"mesh", "bvh", "detail", "faces", "tree", "portals", "air", "plugs", "leaks", "props",
        "cells", "clusters", "pvs", "antiportals", "probes", "volumes", "parts", "file"}) {
    CAPTURE(stage);
    CHECK(reporting.contains(stage));
  }

  for (const std::string& cancelled : reporting) {
    CAPTURE(cancelled);
    int callsSince = 0;
    const Result<Compilation> stopped =
        compile(scene, settings, [&](std::string_view stage, double done) {
          if (callsSince > 0 || (stage == cancelled && done > 0)) ++callsSince;
          return callsSince != 1;
        });
    REQUIRE_FALSE(stopped);
    CHECK(stopped.error().code == ErrorCode::Cancelled);
    CHECK(callsSince == 1);
  }
}

TEST_CASE("a task that throws cuts short no loop that runs beside it") {
#ifdef WARREN_WITH_TBB
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 4);
#endif
  constexpr uint32_t kCount = 20'000;
  std::atomic<uint32_t> done = 0;
  auto count = [&] {
    parallelFor(kCount, [&](uint32_t /*index*/) {
      ++done;
      std::this_thread::yield();
    });
  };
  auto fail = [] { throw std::runtime_error("failed"); };
  CHECK_THROWS_AS(runOnThreads(4, [&] { runSideBySide(count, fail); }), std::runtime_error);
  CHECK(done % kCount == 0);
}

TEST_CASE("threads that share a level get the answers of one thread") {
  const Compiled compiled(pillarHall(16).scene, {.threads = 1});
  auto play = [&] {
    Random random(3);
    std::vector<size_t> answers;
    for (int trial = 0; trial < 100; ++trial) {
      const Vec3 eye(random.inside({{-20, 0, -20}, {20, 5, 20}}));
      const Vec3 target = eye + Vec3(random.direction()) * 60;
      answers.push_back(listedBy(compiled.level, camera(eye, target)).size());
      answers.push_back(castRay(compiled.level, eye, target).value().triangle);
      answers.push_back(sweep(compiled.level, Shape::sphere(0.3F), eye, target).value().triangle);
    }
    return answers;
  };
  std::array<std::vector<size_t>, 4> results;
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (auto& result : results) threads.emplace_back([&] { result = play(); });
  for (std::thread& thread : threads) thread.join();
  for (const auto& result : results) CHECK(result == play());
}

TEST_CASE("imports on two threads do not hear each other's errors") {
  using namespace mesh_files;
  const TempFolder folder;
  auto successes = [](const std::filesystem::path& file) {
    int count = 0;
    for (int i = 0; i < 20; ++i) count += importScene({&file, 1}) ? 1 : 0;
    return count;
  };
  const std::string badBuffer = gltfBuffer().substr(0, 166) + littleEndian(8, 2);
  auto bad =
      std::async(std::launch::async, successes, folder.write("bad.glb", glb(gltf(), badBuffer)));
  CHECK(successes(folder.write("good.glb", glb())) == 20);
  CHECK(bad.get() == 0);
}

}  // namespace
}  // namespace warren::test
