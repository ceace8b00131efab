// Takes the place of both decoders in a native build that has no compiled library.
#include "compiler/import/decoders/draco.hpp"
#include "compiler/import/decoders/meshopt.hpp"

namespace warren::gltf {
namespace {

constexpr std::string_view kNoDecoder =
    "this build of warren has no decoder; export it without compression, or compile it with the "
    "JavaScript package's `npx warren`";

InputError dracoRefusal() {
  return InputError("it uses KHR_draco_mesh_compression, for which {}", kNoDecoder);
}

}  // namespace

struct DracoMesh::Decoded {};

DracoMesh::DracoMesh(Asset& /*asset*/, const JsonValue& /*compression*/) { throw dracoRefusal(); }

DracoMesh::~DracoMesh() = default;

// NOLINTBEGIN(readability-convert-member-functions-to-static): other builds share the class.
Components DracoMesh::indices() const { throw dracoRefusal(); }

Components DracoMesh::attribute(const JsonValue& /*id*/, size_t /*width*/) const {
  throw dracoRefusal();
}
// NOLINTEND(readability-convert-member-functions-to-static)

std::string_view meshoptObstacle(std::string_view /*compressed*/) { return kNoDecoder; }

bool decodeMeshoptView(const MeshoptView& /*view*/, std::string_view /*compressed*/,
                       char* /*decoded*/) {
  return false;
}

}  // namespace warren::gltf
