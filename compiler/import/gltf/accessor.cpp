#include "compiler/import/gltf/accessor.hpp"

#include <algorithm>
#include <cstring>

namespace warren::gltf {
namespace {

/// An accessor with no view takes no room in the file, so only this bounds the memory that it asks.
constexpr uint64_t kMostZeroElements = 1'000'000;

struct ComponentType {
  uint32_t code;
  size_t size;
  double one;  ///< What stands for 1 where it is normalised.
  double (*load)(const char* bytes);
};

/// glTF is little-endian, as is every processor that warren runs on.
template <class T>
constexpr ComponentType componentType(uint32_t code) {
  return {code, sizeof(T), std::is_integral_v<T> ? double(std::numeric_limits<T>::max()) : 0,
          [](const char* bytes) {
            T value;
            std::memcpy(&value, bytes, sizeof value);
            return double(value);
          }};
}

constexpr std::array kComponentTypes = {
    componentType<int8_t>(5120),   componentType<uint8_t>(5121),  componentType<int16_t>(5122),
    componentType<uint16_t>(5123), componentType<uint32_t>(5125), componentType<float>(5126)};

ComponentType componentTypeOf(const JsonValue& owner) {
  const JsonValue code = owner["componentType"];
  for (const ComponentType& type : kComponentTypes)
    if (type.code == code.wholeNumber()) return type;
  throw code.error("is no type of component");
}

std::string shapeOf(size_t width) {
  if (width == 16) return "MAT4";
  return width == 1 ? "SCALAR" : fmt::format("VEC{}", width);
}

/// Reads from the place that the `bufferView` and `byteOffset` of `source` give.
Components readElements(Asset& asset, const JsonValue& source, const ComponentType& type,
                        uint64_t count, size_t width) {
  const JsonValue view = source["bufferView"];
  const std::string_view bytes = asset.view(view);
  const uint64_t offset = source["byteOffset"].wholeNumberOr(0);
  const uint64_t size = width * type.size;
  const uint64_t stated = view.entryOf(asset["bufferViews"])["byteStride"].wholeNumberOr(0);
  const uint64_t stride = stated == 0 ? size : stated;
  if (stride < size) throw source.error("has elements that are longer than its view's byteStride");
  // The last element needs no padding after it.
  if (count > 0 && offset + (count - 1) * stride + size > bytes.size())
    throw source.error("runs past the end of its buffer view");

  Components components;
  components.reserve(count * width);
  for (uint64_t element = 0; element < count; ++element)
    for (size_t i = 0; i < width; ++i)
      components.push_back(type.load(&bytes[offset + element * stride + i * type.size]));
  return components;
}

}  // namespace

Components readAccessor(Asset& asset, const JsonValue& index, size_t width) {
  const JsonValue accessor = index.entryOf(asset["accessors"]);
  const std::string shape = shapeOf(width);
  if (accessor["type"].text() != shape) throw index.error("must be an accessor of " + shape);
  const ComponentType type = componentTypeOf(accessor);
  const uint64_t count = accessor["count"].wholeNumber();

  Components places, replacements;
  if (const JsonValue sparse = accessor["sparse"]) {
    const uint64_t replaced = sparse["count"].wholeNumber();
    places =
        readElements(asset, sparse["indices"], componentTypeOf(sparse["indices"]), replaced, 1);
    replacements = readElements(asset, sparse["values"], type, replaced, width);
  }

  const bool hasView = bool(accessor["bufferView"]);
  if (!hasView && count > places.size() + kMostZeroElements)
    throw accessor.error(fmt::format("has {} elements and no data for them", count));
  Components components =
      hasView ? readElements(asset, accessor, type, count, width) : Components(count * width);
  for (size_t i = 0; i < places.size(); ++i) {
    if (!(0 <= places[i] && places[i] < double(count)))
      throw accessor.error(
          fmt::format("has the sparse index {}, of {} elements", places[i], count));
    std::copy_n(&replacements[i * width], width, &components[size_t(places[i]) * width]);
  }
  normalise(accessor, components);
  return components;
}

void normalise(const JsonValue& accessor, Components& components) {
  const double one = componentTypeOf(accessor).one;
  if (one == 0 || !accessor["normalized"].flag()) return;
  for (double& component : components) component = std::max(component / one, -1.0);
}

}  // namespace warren::gltf
