#include "compiler/import/decoders/meshopt.hpp"

#include <meshoptimizer.h>

#include <array>

namespace warren::gltf {

std::string_view meshoptObstacle(std::string_view compressed) {
  constexpr char kVertexVersion1 = '\xa1';
  if (MESHOPTIMIZER_VERSION >= 230 || !compressed.starts_with(kVertexVersion1)) return {};
  return "the installed meshoptimizer is too old; pack it with `gltfpack -c`, compile it with the "
         "JavaScript package's `npx warren`, or build warren with meshoptimizer 1.0";
}

bool decodeMeshoptView(const MeshoptView& view, std::string_view compressed, char* decoded) {
  using Decoder = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
  constexpr std::array<Decoder, 3> kDecoders = {
      meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
  const auto [mode, filter, count, stride] = view;
  const auto* source = reinterpret_cast<const unsigned char*>(compressed.data());
  if (kDecoders[size_t(mode)](decoded, count, stride, source, compressed.size()) != 0) return false;
  if (filter == MeshoptFilter::Octahedral) meshopt_decodeFilterOct(decoded, count, stride);
  if (filter == MeshoptFilter::Quaternion) meshopt_decodeFilterQuat(decoded, count, stride);
  if (filter == MeshoptFilter::Exponential) meshopt_decodeFilterExp(decoded, count, stride);
  return true;
}

}  // namespace warren::gltf
