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

/// Checks the place that the `bufferView` and `byteOffset` of `source` give.
StoredElements findElements(Asset& asset, const JsonValue& source, const ComponentType& type,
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
  return {count > 0 ? &bytes[offset] : nullptr, size_t(stride), type.size, type.load};
}

double componentOf(const StoredElements& stored, size_t element, size_t component) {
  if (stored.bytes == nullptr) return 0;
  return stored.load(stored.bytes + element * stored.stride + component * stored.componentSize);
}

}  // namespace

Accessor::Accessor(Asset& asset, const JsonValue& index, size_t width)
    : asset_(asset), accessor_(index.entryOf(asset["accessors"])), width_(width) {
  const std::string shape = shapeOf(width);
  if (accessor_["type"].text() != shape) throw index.error("must be an accessor of " + shape);
  const ComponentType type = componentTypeOf(accessor_);
  count_ = accessor_["count"].wholeNumber();

  if (const JsonValue sparse = accessor_["sparse"]) {
    // Filing one replacement takes about as long as decoding this many numbers.
    constexpr uint64_t kNumbersInReplacement = 16;
    const uint32_t count = sparse["count"].wholeNumber();
    const StoredElements places =
        findElements(asset, sparse["indices"], componentTypeOf(sparse["indices"]), count, 1);
    replacements_ = findElements(asset, sparse["values"], type, count, width);
    asset.countDecoded(kNumbersInReplacement * count);
    for (uint32_t replacement = 0; replacement < count; ++replacement) {
      const double place = componentOf(places, replacement, 0);
      if (!(0 <= place && place < double(count_)))
        throw accessor_.error(
            fmt::format("has the sparse index {}, of {} elements", place, count_));
      replaced_[uint32_t(place)] = replacement;
    }
  }
  if (accessor_["bufferView"])
    base_ = findElements(asset, accessor_, type, count_, width);
  else if (count_ > replaced_.size() + kMostZeroElements)
    throw accessor_.error(fmt::format("has {} elements and no data for them", count_));
}

template <class ElementAt>
Components Accessor::decode(size_t count, const ElementAt& elementAt) const {
  asset_.countDecoded(uint64_t{count} * width_);
  Components components(count * width_);
  for (size_t place = 0; place < count; ++place) {
    const uint32_t element = elementAt(place);
    const auto replacement = replaced_.find(element);
    const bool isReplaced = replacement != replaced_.end();
    for (size_t component = 0; component < width_; ++component)
      components[place * width_ + component] =
          isReplaced ? componentOf(replacements_, replacement->second, component)
                     : componentOf(base_, element, component);
  }
  normalise(accessor_, components);
  return components;
}

Components Accessor::read(std::span<const uint32_t> elements) const {
  return decode(elements.size(), [&](size_t place) { return elements[place]; });
}

Components Accessor::readAll() const {
  return decode(count_, [](size_t place) { return uint32_t(place); });
}

void normalise(const JsonValue& accessor, Components& components) {
  const double one = componentTypeOf(accessor).one;
  if (one == 0 || !accessor["normalized"].flag()) return;
  for (double& component : components) component = std::max(component / one, -1.0);
}

}  // namespace warren::gltf
