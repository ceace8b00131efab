#include "compiler/stages/volumes/grid.hpp"

#include "common/volume_grid.hpp"
#include "compiler/support/buckets.hpp"

namespace warren {
namespace {

/// The grid may have this many cubes and entries for each volume. More would hardly shorten the
/// cubes' lists.
constexpr double kRecordsForVolume = 96;

format::VolumeGrid layOut(const Bounds& all, float cubesInMetre) {
  format::VolumeGrid grid{toFloat3(Vec3d(all.min)), cubesInMetre, {}};
  for (int axis = 0; axis < 3; ++axis)
    grid.size[axis] = uint32_t(all.size()[axis] * cubesInMetre) + 1;
  return grid;
}

/// Counts the cubes of a grid, and the entries that the volumes would make in them.
double recordsOf(const format::VolumeGrid& grid, std::span<const Bounds> volumes) {
  double records = double(grid.size[0]) * grid.size[1] * grid.size[2];
  for (const Bounds& box : volumes) {
    const Cube low = cubeAt(grid, box.min);
    const Cube high = cubeAt(grid, box.max);
    records += (high[0] - low[0] + 1.0) * (high[1] - low[1] + 1) * (high[2] - low[2] + 1);
  }
  return records;
}

}  // namespace

VolumeLookup makeVolumeGrid(std::span<const Bounds> volumes) {
  if (volumes.empty()) return {};
  Bounds all;
  for (const Bounds& box : volumes) all.add(box);
  const float widest = std::max(all.size()[longestAxis(all.size())], 1.0F);
  format::VolumeGrid grid = layOut(all, (format::VolumeGrid::kMostAcross - 2) / widest);
  while (recordsOf(grid, volumes) > kRecordsForVolume * double(volumes.size()))
    grid = layOut(all, grid.cubesInMetre * 0.8F);

  const size_t count = size_t{grid.size[0]} * grid.size[1] * grid.size[2];
  const Buckets<uint32_t> byCube(count, [&](auto add) {
    for (uint32_t volume = 0; volume < volumes.size(); ++volume)
      forEachCube(cubeAt(grid, volumes[volume].min), cubeAt(grid, volumes[volume].max),
                  [&](Cube cube) { add(indexOf(grid, cube), volume); });
  });
  VolumeLookup result{{grid}, {}, {}};
  for (size_t cube = 0; cube < count; ++cube) {
    result.cubes.push_back({uint32_t(result.volumes.size()), uint32_t(byCube[cube].size())});
    std::ranges::copy(byCube[cube], back_inserter(result.volumes));
    std::sort(result.volumes.begin() + result.cubes.back().first, result.volumes.end());
  }
  return result;
}

}  // namespace warren
