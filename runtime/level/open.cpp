#include "common/bvh/kernels.hpp"
#include "formats/container.hpp"
#include "runtime/level/migration.hpp"

namespace warren {
namespace {

ErrorCode codeFor(format::Fault::Kind kind) {
  switch (kind) {
    case format::Fault::Kind::NotALevel:
      return ErrorCode::NotALevel;
    case format::Fault::Kind::NewerFormat:
      return ErrorCode::NewerFormat;
    case format::Fault::Kind::Misaligned:
      return ErrorCode::Misaligned;
    case format::Fault::Kind::Damaged:
      break;
  }
  return ErrorCode::Damaged;
}

LevelContents contentsOf(const format::Info& info) {
  using enum LevelContents;
  const bool keepsVisibility = (info.flags & format::Info::kKeepsVisibility) != 0;
  const bool keepsCollision = (info.flags & format::Info::kKeepsCollision) != 0;
  if (keepsVisibility) return keepsCollision ? Visibility | Collision : Visibility;
  return keepsCollision ? Collision : All;
}

LevelInfo summarise(const format::Sections& level) {
  const format::Info& info = level.info[0];
  return {.triangles = uint32_t(format::triangleCount(level)),
          .objects = uint32_t(level.objectNames.size()),
          .materials = uint32_t(level.materialNames.size()),
          .doors = uint32_t(level.doorNames.size()),
          .markers = uint32_t(level.markers.size()),
          .volumes = uint32_t(level.volumes.size()),
          .nodes = uint32_t(level.nodes.size()),
          .cells = uint32_t(level.cells.size()),
          .portals = uint32_t(level.portals.size()),
          .parts = uint32_t(level.parts.size()),
          .bounds = toBounds(info.bounds),
          .area = info.area,
          .origin = {info.origin[0], info.origin[1], info.origin[2]},
          .sealed = (info.flags & format::Info::kSealed) != 0,
          .hasPvs = !level.pvsRows.empty(),
          .hasTextureCoordinates = !level.uvs.empty(),
          .contents = contentsOf(info)};
}

}  // namespace

Result<Level> Level::view(std::span<const std::byte> bytes) {
  auto data = std::make_unique<LevelData>();
  if (auto fault = format::readContainer(bytes, *data))
    return Error{codeFor(fault->kind), std::move(fault->message)};
  migrate(*data, format::versionOf(bytes));
  data->summary = summarise(*data);
  const auto [low, high] = data->summary.bounds;
  data->bvh = {data->bvhNodes, data->packetWords, data->surfaces,
               std::max({0.0F, -low.x, -low.y, -low.z, high.x, high.y, high.z})};
  for (const format::Part& part : data->parts)
    data->partBvhs.emplace_back(data->bvh).nodes = format::slice(data->partNodes, part.nodes);
  data->drawnSlots = data->clusters.back().firstSlot;
  for (const format::DrawRange& range : data->partRanges)
    data->drawnSlots = std::max<size_t>(data->drawnSlots, range.first + range.count);
  data->kernels = &fastestKernels();
  return Level(std::move(data));
}

Result<Level> Level::open(const char* path) {
  auto file = FileBytes::read(path);
  if (!file) return file.error();
  auto level = view(file->span());
  if (level) level->data_->file = std::move(*file);
  return level;
}

const format::Sections& sectionsOf(const Level& level) { return *level.data_; }

Level::Level(std::unique_ptr<LevelData> data)
    : data_(std::move(data)), handle_(std::make_unique<const Level*>(this)) {}
Level::Level(Level&& other) noexcept { *this = std::move(other); }
Level::~Level() = default;

Level& Level::operator=(Level&& other) noexcept {
  if (this == &other) return *this;
  data_ = std::move(other.data_);
  if (handle_) {
    assignedHandle_ = std::move(other.handle_);
  } else {
    handle_ = std::move(other.handle_);
    assignedHandle_ = std::move(other.assignedHandle_);
  }
  if (handle_) *handle_ = this;
  if (assignedHandle_) *assignedHandle_ = this;
  return *this;
}

}  // namespace warren
