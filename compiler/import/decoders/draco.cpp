#include "compiler/import/decoders/draco.hpp"

#include <draco/compression/decode.h>

namespace warren::gltf {

struct DracoMesh::Decoded {
  std::unique_ptr<draco::Mesh> mesh;
};

DracoMesh::DracoMesh(Asset& asset, const JsonValue& compression) {
  const std::string_view bytes = asset.view(compression["bufferView"]);
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok())
    throw compression.error(
        fmt::format("has damaged data (Draco says: {})", decoded.status().error_msg_string()));
  decoded_ = std::make_unique<Decoded>(Decoded{std::move(decoded).value()});
}

DracoMesh::~DracoMesh() = default;

Components DracoMesh::indices() const {
  const draco::Mesh& mesh = *decoded_->mesh;
  Components indices;
  indices.reserve(size_t{3} * mesh.num_faces());
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
    for (const draco::PointIndex& corner : mesh.face(face)) indices.push_back(corner.value());
  return indices;
}

Components DracoMesh::attribute(const JsonValue& id, size_t width) const {
  draco::Mesh& mesh = *decoded_->mesh;
  const int index = mesh.GetAttributeIdByUniqueId(id.wholeNumber());
  if (index < 0 || mesh.attribute(index)->num_components() != width)
    throw id.error("is no such attribute of the compressed mesh");
  draco::PointAttribute& attribute = *mesh.attribute(index);
  attribute.set_normalized(false);  // That is for the accessor to say.

  Components components(width * mesh.num_points());
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    const draco::AttributeValueIndex value = attribute.mapped_index(point);
    if (value.value() >= attribute.size() ||
        !attribute.ConvertValue(value, &components[width * point.value()]))
      throw id.error("has damaged data");
  }
  return components;
}

}  // namespace warren::gltf
