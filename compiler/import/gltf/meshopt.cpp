// The decoder is safe with any bytes, but asserts on a count or stride that the extension forbids.
#include "compiler/import/gltf/meshopt.hpp"

#include "compiler/import/decoders/meshopt.hpp"
#include "compiler/support/text.hpp"

namespace warren::gltf {
namespace {

/// The best that any mode does is two bits for the same byte of 256 vertices.
constexpr uint64_t kBestRatio = 1024;

MeshoptMode modeOf(const JsonValue& compression, uint32_t count, uint32_t stride) {
  const std::string_view name = compression["mode"].text();
  const bool isIndexSize = stride == 2 || stride == 4;
  if (name == "ATTRIBUTES" && stride > 0 && stride % 4 == 0 && stride <= 256)
    return MeshoptMode::Attributes;
  if (name == "TRIANGLES" && isIndexSize && count % 3 == 0) return MeshoptMode::Triangles;
  if (name == "INDICES" && isIndexSize) return MeshoptMode::Indices;
  throw compression.error("has a mode, count and byteStride that do not go together");
}

/// COLOR, the one filter that is not here, is for colours, which are never read.
MeshoptFilter filterOf(const JsonValue& filter, uint32_t stride) {
  const std::string_view name = filter.text();
  if (!filter || name == "NONE") return MeshoptFilter::None;
  if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) return MeshoptFilter::Octahedral;
  if (name == "QUATERNION" && stride == 8) return MeshoptFilter::Quaternion;
  if (name == "EXPONENTIAL") return MeshoptFilter::Exponential;
  throw filter.error("is no filter for such data");
}

}  // namespace

std::string decodeMeshopt(const JsonValue& compression, std::string_view compressed) {
  const uint32_t count = compression["count"].wholeNumber();
  const uint32_t stride = compression["byteStride"].wholeNumber();
  const MeshoptMode mode = modeOf(compression, count, stride);
  const MeshoptFilter filter = mode == MeshoptMode::Attributes
                                   ? filterOf(compression["filter"], stride)
                                   : MeshoptFilter::None;
  const uint64_t size = uint64_t{count} * stride;
  if (size > kBestRatio * compressed.size())
    throw compression.error("has too few bytes for its count");

  std::string bytes = zeroBytes(size);
  if (!decodeMeshoptView({mode, filter, count, stride}, compressed, bytes.data()))
    throw compression.error("has damaged data");
  return bytes;
}

}  // namespace warren::gltf
