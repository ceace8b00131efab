#include "compiler/import/gltf/glb_builder.hpp"

#include <algorithm>

#include "compiler/support/input_error.hpp"

namespace warren {

uint32_t GlbBuilder::add(const char* list, nlohmann::json entry) {
  document[list].push_back(std::move(entry));
  return uint32_t(document[list].size() - 1);
}

void GlbBuilder::useExtension(const char* name) {
  const nlohmann::json& used = document["extensionsUsed"];
  if (std::find(used.begin(), used.end(), name) == used.end()) add("extensionsUsed", name);
}

uint32_t GlbBuilder::addView(std::string_view bytes) {
  constexpr size_t kMaxMegabytes = 2000;
  if (bytes.size() > (kMaxMegabytes << 20) - buffer_.size())
    throw InputError("its glTF would pass the limit of {} MB", kMaxMegabytes);
  const uint32_t view = add(
      "bufferViews", {{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}});
  buffer_ += bytes;
  buffer_.resize((buffer_.size() + 3) / 4 * 4);
  return view;
}

template <class T>
uint32_t GlbBuilder::addAccessor(std::span<const T> items, const char* type) {
  constexpr int kUnsignedInt = 5125, kFloat = 5126;
  constexpr int kVertexBuffer = 34962, kIndexBuffer = 34963;
  constexpr bool kIsIndex = std::is_same_v<T, uint32_t>;
  const uint32_t view = addView({reinterpret_cast<const char*>(items.data()), items.size_bytes()});
  document["bufferViews"][view]["target"] = kIsIndex ? kIndexBuffer : kVertexBuffer;
  return add("accessors", {{"bufferView", view},
                           {"type", type},
                           {"componentType", kIsIndex ? kUnsignedInt : kFloat},
                           {"count", items.size()}});
}

uint32_t GlbBuilder::addPositions(std::span<const Vec3> positions) {
  Bounds bounds;
  for (const Vec3 position : positions) bounds.add(position);
  const uint32_t accessor = addAttribute(positions);
  document["accessors"][accessor]["min"] = listOf(bounds.min);
  document["accessors"][accessor]["max"] = listOf(bounds.max);
  return accessor;
}

uint32_t GlbBuilder::addAttribute(std::span<const Vec3> vectors) {
  return addAccessor(vectors, "VEC3");
}

uint32_t GlbBuilder::addAttribute(std::span<const std::array<float, 2>> pairs) {
  return addAccessor(pairs, "VEC2");
}

uint32_t GlbBuilder::addIndices(std::span<const uint32_t> indices) {
  return addAccessor(indices, "SCALAR");
}

std::string GlbBuilder::bytes() && {
  auto word = [](size_t value) {
    return std::string{char(value), char(value >> 8), char(value >> 16), char(value >> 24)};
  };
  if (!buffer_.empty()) add("buffers", {{"byteLength", buffer_.size()}});
  std::string text = document.dump();
  text.resize((text.size() + 3) / 4 * 4, ' ');
  std::string heading = word(text.size()) + "JSON" + text;
  if (!buffer_.empty()) heading += word(buffer_.size()) + "BIN" + '\0';
  buffer_.insert(0, "glTF" + word(2) + word(12 + heading.size() + buffer_.size()) + heading);
  return std::move(buffer_);
}

}  // namespace warren
