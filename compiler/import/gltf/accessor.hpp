// Accessors: the typed arrays of a glTF (section 3.6.2 of the 2.0 specification).
#pragma once

#include <unordered_map>

#include "compiler/import/gltf/asset.hpp"

namespace warren::gltf {

/// The components of each element in turn. A double holds every type of component exactly.
using Components = std::vector<double>;

/// Where some elements lie in a buffer view, and how they are stored.
struct StoredElements {
  const char* bytes = nullptr;  ///< It is null if the elements are all zero.
  size_t stride = 0;
  size_t componentSize = 0;
  double (*load)(const char* bytes) = nullptr;
};

/// An accessor that has been checked, and decodes only the elements that it is asked for. Its
/// functions throw an InputError.
class Accessor {
 public:
  /// `index` refers to the accessor, whose elements must have `width` components, from 1 to 4, or
  /// 16 for a matrix.
  Accessor(Asset& asset, const JsonValue& index, size_t width);

  /// The count of elements.
  size_t size() const { return count_; }

  /// Decodes the elements of those numbers, which must be below size().
  Components read(std::span<const uint32_t> elements) const;
  Components readAll() const;

 private:
  template <class ElementAt>
  Components decode(size_t count, const ElementAt& elementAt) const;

  Asset& asset_;
  JsonValue accessor_;
  size_t width_;
  size_t count_;
  StoredElements base_;
  StoredElements replacements_;
  /// For each element that a sparse accessor replaces, the number of its replacement.
  std::unordered_map<uint32_t, uint32_t> replaced_;
};

inline Components readAccessor(Asset& asset, const JsonValue& index, size_t width) {
  return Accessor(asset, index, width).readAll();
}

/// Scales stored integers to the range 0 to 1, or -1 to 1, if the accessor is `normalized`.
void normalise(const JsonValue& accessor, Components& components);

}  // namespace warren::gltf
