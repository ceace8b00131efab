// warren-bench: the same queries through warren and its peers, on one thread.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "bench/collision/gameplay.hpp"
#include "bench/collision/parts.hpp"
#include "bench/collision/race.hpp"
#include "bench/collision/seams.hpp"
#include "bench/collision/soak.hpp"
#include "tests/support/random.hpp"
#include "warren/compiler/compile.hpp"
#include "warren/compiler/import.hpp"

namespace warren::bench {
namespace {

using Json = nlohmann::ordered_json;
using Contenders = std::vector<std::unique_ptr<Contender>>;

/// Below this, two contenders are not doing the same work and their times say nothing.
constexpr double kLeastAgreement = 0.95;

struct Options {
  std::filesystem::path mesh;
  std::vector<std::array<double, 3>> seeds;
  std::vector<std::string> peers, queries;
  std::string kernels;
  size_t rays = 50'000;
  int rounds = 7;
  size_t seamRays = 100'000;
  size_t steps = 0;
  size_t volumes = 0;
  size_t parts = 0;
  bool crowds = false;
  bool json = false;
};

template <class T>
T orThrow(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

bool isChosen(const std::vector<std::string>& chosen, std::string_view name) {
  return chosen.empty() || std::ranges::find(chosen, name) != chosen.end();
}

Compilation compileScene(const Options& options, const Scene& scene, VisibilityMode visibility) {
  CompileSettings settings;
  settings.visibility = visibility;
  settings.threads = 1;  // idle workers would spin on the clock that times the queries
  for (const auto [x, y, z] : options.seeds) settings.seeds.push_back({x, y, z});
  return orThrow(compile(scene, settings));
}

void addPeers([[maybe_unused]] Contenders& contenders, [[maybe_unused]] const Options& options,
              [[maybe_unused]] const Soup& soup) {
#ifdef WARREN_WITH_EMBREE
  if (isChosen(options.peers, "embree")) contenders.push_back(makeEmbree(soup, options.kernels));
#endif
#ifdef WARREN_WITH_BULLET
  if (isChosen(options.peers, "bullet")) contenders.push_back(makeBullet(soup));
#endif
#ifdef WARREN_WITH_JOLT
  if (isChosen(options.peers, "jolt")) contenders.push_back(makeJolt(soup));
#endif
}

void print(const Options& options, const Json& report) {
  if (options.json) return fmt::print("{}\n", report.dump(2));
  for (const auto& item : report.items()) fmt::print("{:<20}{}\n", item.key(), item.value().dump());
}

int runGameplay(const Options& options, Scene scene, std::span<const Vec3> places) {
  addBoxes(scene, places, options.volumes, SurfaceKind::Volume, {{1, 1, 1}, {6, 3, 6}});
  const Compilation compiled = compileScene(options, scene, VisibilityMode::Full);
  const GameplayTimes times =
      timeGameplay(orThrow(Level::view(compiled.level)), places, options.rounds);
  print(options, {{"short_ray_ns", std::round(times.shortRay * 1e9)},
                  {"volumes_in_rays", times.pointVolumes / times.shortRay},
                  {"survey_ms", std::round(times.survey * 1e3)},
                  {"listener_us", std::round(times.listener * 1e6)},
                  {"search_in_rays", std::round(times.search / times.shortRay)},
                  {"sources_in_rays", std::round(times.sources / times.shortRay)},
                  {"share_heard", times.shareHeard}});
  return 0;
}

int runParts(const Options& options, Scene scene, const Level& bare, std::span<const Vec3> places) {
  test::Random random(3);
  std::vector<Vec3> homes(places.begin(), places.end());
  if (!options.crowds)
    for (Vec3& home : homes) home = Vec3(random.inside(Boundsd(bare.info().bounds)));
  addBoxes(scene, homes, options.parts, SurfaceKind::Part, {{0.3, 0.3, 0.3}, {1, 1, 1}});
  const Compilation compiled = compileScene(options, scene, VisibilityMode::None);
  const PartTimes times =
      timeParts(bare, orThrow(Level::view(compiled.level)), places, options.rounds);
  print(options, {{"places", places.size()},
                  {"short_ray_ns", std::round(times.bareRay * 1e9)},
                  {"move_ns", std::round(times.bareMove * 1e9)},
                  {"ray_among_parts", times.ray / times.bareRay},
                  {"move_among_parts", times.move / times.bareMove},
                  {"place_all_in_rays", std::round(times.placeAll / times.bareRay)}});
  return 0;
}

int runSoak(const Options& options, const Level& level, std::span<const Vec3> places) {
  const Soak counts = soak(level, places, options.steps);
  const Json report = {{"steps", options.steps},      {"sealed", level.info().sealed},
                       {"traps", counts.traps},       {"in_wall", counts.inWall},
                       {"escapes", counts.escapes},   {"pushes", counts.pushes},
                       {"jitters", counts.jitters},   {"cut_short", counts.cutShort},
                       {"grounded", counts.grounded}, {"per_second", std::round(counts.perSecond)}};
  print(options, report);
  return counts.traps + counts.inWall + counts.escapes + counts.jitters == 0 ? 0 : 1;
}

/// What does not depend on the query, by the contender's name.
Json describe(const Options& options, const Contenders& contenders, const Level& level,
              const Soup& soup) {
  const std::vector<size_t> slips = countSlips(contenders, level, soup, options.seamRays);
  if (!options.json)
    fmt::print("{} triangles, {} rays at seams\n\n{:<15}{:>18}{:>10}{:>14}\n",
               soup.triangles.size(), options.seamRays, "", "bytes a triangle", "load ms",
               "rays slipped");
  Json facts;
  for (size_t i = 0; i < contenders.size(); ++i) {
    const Contender& contender = *contenders[i];
    const double bytes = double(contender.bytes) / double(soup.triangles.size());
    facts[std::string(contender.name)] = {{"bytes_per_triangle", bytes},
                                          {"load_seconds", contender.loadSeconds},
                                          {"seam_rays", options.seamRays},
                                          {"seam_slips", slips[i]}};
    if (!options.json)
      fmt::print("{:<15}{:>18.1f}{:>10.2f}{:>14}\n", contender.name, bytes,
                 contender.loadSeconds * 1000, slips[i]);
  }
  return facts;
}

int runRaces(const Options& options, const Contenders& contenders, const Json& facts,
             std::span<const Workload> workloads) {
  if (!options.json)
    fmt::print("\n{:<15}{:<8}{:>14}{:>8}{:>12}\n", "query", "", "ns a query", "ratio", "agreement");
  auto figuresOf = [&](const Standing& standing) {
    Json figures = facts[std::string(standing.contender->name)];
    figures["per_second"] = std::round(standing.perSecond);
    return figures;
  };
  Json rows = Json::array();
  bool agreed = true;
  for (const Workload& workload : workloads) {
    if (!isChosen(options.queries, workload.name)) continue;
    const std::vector<Standing> standings = race(contenders, workload, options.rounds);
    for (const Standing& standing : standings) {
      agreed = agreed && standing.agreement >= kLeastAgreement;
      if (!options.json)
        fmt::print("{:<15}{:<8}{:>14.0f}{:>8.2f}{:>11.3f}%\n", workload.name,
                   standing.contender->name, 1e9 / standing.perSecond, standing.ratio,
                   standing.agreement * 100);
      if (&standing != &standings.front())
        rows.push_back({{"query", workload.name},
                        {"peer", standing.contender->name},
                        {"ratio", standing.ratio},
                        {"agreement", standing.agreement},
                        {"ours", figuresOf(standings.front())},
                        {"theirs", figuresOf(standing)}});
    }
  }
  if (options.json) fmt::print("{}\n", rows.dump(2));
  if (!agreed) throw std::runtime_error("a peer's answers differ too often to compare its times");
  return 0;
}

int run(const Options& options) {
  Scene scene = orThrow(importScene({&options.mesh, 1})).scene;
  const Compilation compiled = compileScene(options, scene, VisibilityMode::None);
  const Level level = orThrow(Level::view(compiled.level));
  std::vector<Vec3> seeds;
  seeds.reserve(options.seeds.size());
  for (const auto [x, y, z] : options.seeds) seeds.push_back(Vec3(Vec3d{x, y, z}));
  const std::vector<Vec3> places = explore(level, seeds);
  if (options.steps > 0) return runSoak(options, level, places);
  if (options.parts > 0) return runParts(options, std::move(scene), level, places);
  if (options.volumes > 0) return runGameplay(options, std::move(scene), places);

  const Soup soup = collidingTriangles(level);
  Contenders contenders;
  contenders.push_back(makeWarren(compiled.level, options.kernels));
  addPeers(contenders, options, soup);
  return runRaces(options, contenders, describe(options, contenders, level, soup),
                  makeWorkloads(level, places, options.rays));
}

}  // namespace
}  // namespace warren::bench

int main(int argc, char** argv) try {
  warren::bench::Options options;
  CLI::App app("Times warren's collision queries against each peer that it was built with.");
  app.option_defaults()->delimiter(',');
  app.add_option("MESH", options.mesh, "The level's mesh")->required()->delimiter('\0');
  app.add_option("--seed", options.seeds, "A point in playable space")
      ->required()
      ->type_name("X,Y,Z")
      ->allow_extra_args(false);
  app.add_option("--peers", options.peers, "Only these peers")
      ->check(CLI::IsMember({"embree", "bullet", "jolt", "none"}));
  app.add_option("--queries", options.queries, "Only these queries")
      ->check(
          CLI::IsMember({"ray-long", "ray-short", "line-of-sight", "sphere", "capsule", "box"}));
  app.add_option("--kernels", options.kernels, "Hold warren and Embree to these instructions")
      ->check(CLI::IsMember({"avx2", "avx512"}));
  app.add_option("--rays", options.rays, "Rays in a round; there are a tenth as many sweeps")
      ->check(CLI::Range(1000, 100'000'000))
      ->capture_default_str();
  app.add_option("--rounds", options.rounds, "Timed rounds, of which the median counts")
      ->check(CLI::Range(1, 10'000))
      ->capture_default_str();
  app.add_option("--seam-rays", options.seamRays, "Rays to aim at shared edges and corners")
      ->check(CLI::NonNegativeNumber)
      ->capture_default_str();
  app.add_option("--steps", options.steps, "Instead, walk, jump and push for this many ticks")
      ->check(CLI::PositiveNumber);
  app.add_option("--volumes", options.volumes, "Instead, add this many, and time them and sound")
      ->check(CLI::PositiveNumber);
  app.add_option("--parts", options.parts, "Instead, add this many, and time queries as they move")
      ->check(CLI::PositiveNumber);
  app.add_flag("--crowd", options.crowds, "Put the parts only where a person can go");
  app.add_flag("--json", options.json, "Print JSON");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return warren::bench::run(options);
} catch (const std::exception& error) {
  std::fprintf(stderr, "warren-bench: %s\n", error.what());
  return 1;
}
