// The library is safe with any bytes, but asserts on a count or stride that the extension forbids.
#include "compiler/import/gltf/meshopt.hpp"

#include <meshoptimizer.h>

namespace warren::gltf {
namespace {

/// The best that any mode does is two bits for the same byte of 256 vertices.
constexpr uint64_t kBestRatio = 1024;

/// COLOR, the one filter that is not here, is for colours, which are never read.
void applyFilter(const JsonValue& filter, char* elements, size_t count, size_t stride) {
  const std::string_view name = filter.text();
  if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8))
    meshopt_decodeFilterOct(elements, count, stride);
  else if (name == "QUATERNION" && stride == 8)
    meshopt_decodeFilterQuat(elements, count, stride);
  else if (name == "EXPONENTIAL")
    meshopt_decodeFilterExp(elements, count, stride);
  else if (filter && name != "NONE")
    throw filter.error("is no filter for such data");
}

}  // namespace

bool isMeshoptTooOldFor(std::string_view compressed) {
  constexpr char kVertexVersion1 = '\xa1';
  return MESHOPTIMIZER_VERSION < 230 && compressed.starts_with(kVertexVersion1);
}

std::string decodeMeshopt(const JsonValue& compression, std::string_view compressed) {
  const std::string_view mode = compression["mode"].text();
  const uint64_t count = compression["count"].wholeNumber();
  const uint64_t stride = compression["byteStride"].wholeNumber();
  const bool isIndexSize = stride == 2 || stride == 4;

  int (*decode)(void*, size_t, size_t, const unsigned char*, size_t) = nullptr;
  if (mode == "ATTRIBUTES" && stride > 0 && stride % 4 == 0 && stride <= 256)
    decode = meshopt_decodeVertexBuffer;
  else if (mode == "TRIANGLES" && isIndexSize && count % 3 == 0)
    decode = meshopt_decodeIndexBuffer;
  else if (mode == "INDICES" && isIndexSize)
    decode = meshopt_decodeIndexSequence;
  else
    throw compression.error("has a mode, count and byteStride that do not go together");
  if (count * stride > kBestRatio * compressed.size())
    throw compression.error("has too few bytes for its count");

  std::string bytes(count * stride, '\0');
  const auto* source = reinterpret_cast<const unsigned char*>(compressed.data());
  if (decode(bytes.data(), count, stride, source, compressed.size()) != 0)
    throw compression.error("has damaged data");
  if (mode == "ATTRIBUTES") applyFilter(compression["filter"], bytes.data(), count, stride);
  return bytes;
}

}  // namespace warren::gltf
