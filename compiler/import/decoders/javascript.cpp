// In WebAssembly both decoders are their makers' own modules, which the JavaScript package calls.
// runtime/js/src/compiler/decoders.ts has the other side of each import.
#include <array>

#include "compiler/import/decoders/draco.hpp"
#include "compiler/import/decoders/meshopt.hpp"

namespace warren::gltf {

extern "C" {
/// Returns a handle. For damaged data it returns 0, and writes a message that ends in a zero.
uint32_t openDraco(const char* bytes, size_t size, char* error, size_t room);
void closeDraco(uint32_t mesh);
uint32_t countDracoFaces(uint32_t mesh);
uint32_t countDracoPoints(uint32_t mesh);
bool readDracoIndices(uint32_t mesh, double* indices);
/// Returns 0 if the mesh has no such attribute.
uint32_t dracoAttributeWidth(uint32_t mesh, uint32_t id);
bool readDracoAttribute(uint32_t mesh, uint32_t id, double* values);
bool readMeshopt(MeshoptMode mode, MeshoptFilter filter, uint32_t count, uint32_t stride,
                 const char* bytes, size_t size, char* decoded);
}

struct DracoMesh::Decoded {
  uint32_t mesh = 0;
};

DracoMesh::DracoMesh(Asset& asset, const JsonValue& compression)
    : decoded_(std::make_unique<Decoded>()) {
  const std::string_view bytes = asset.view(compression["bufferView"]);
  std::array<char, 256> error{};
  decoded_->mesh = openDraco(bytes.data(), bytes.size(), error.data(), error.size());
  if (decoded_->mesh == 0)
    throw compression.error(fmt::format("has damaged data (Draco says: {})", error.data()));
}

DracoMesh::~DracoMesh() { closeDraco(decoded_->mesh); }

Components DracoMesh::indices() const {
  Components indices(size_t{3} * countDracoFaces(decoded_->mesh));
  if (!readDracoIndices(decoded_->mesh, indices.data())) throw std::bad_alloc();
  return indices;
}

Components DracoMesh::attribute(const JsonValue& id, size_t width) const {
  if (dracoAttributeWidth(decoded_->mesh, id.wholeNumber()) != width)
    throw id.error("is no such attribute of the compressed mesh");
  Components components(width * countDracoPoints(decoded_->mesh));
  if (!readDracoAttribute(decoded_->mesh, id.wholeNumber(), components.data()))
    throw id.error("has damaged data");
  return components;
}

std::string_view meshoptObstacle(std::string_view /*compressed*/) { return {}; }

bool decodeMeshoptView(const MeshoptView& view, std::string_view compressed, char* decoded) {
  return readMeshopt(view.mode, view.filter, view.count, view.stride, compressed.data(),
                     compressed.size(), decoded);
}

}  // namespace warren::gltf
