#include "compiler/import/gltf/draco.hpp"

#include <draco/compression/decode.h>

namespace warren::gltf {

DracoMesh::DracoMesh(Asset& asset, const JsonValue& compression) {
  const std::string_view bytes = asset.view(compression["bufferView"]);
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok())
    throw compression.error(
        fmt::format("has damaged data (Draco says: {})", decoded.status().error_msg_string()));
  mesh_ = std::move(decoded).value();
}

DracoMesh::~DracoMesh() = default;

Components DracoMesh::indices() const {
  Components indices;
  indices.reserve(size_t{3} * mesh_->num_faces());
  for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face)
    for (const draco::PointIndex& corner : mesh_->face(face)) indices.push_back(corner.value());
  return indices;
}

Components DracoMesh::attribute(const JsonValue& id, size_t width) const {
  const int index = mesh_->GetAttributeIdByUniqueId(id.wholeNumber());
  if (index < 0 || mesh_->attribute(index)->num_components() != width)
    throw id.error("is no such attribute of the compressed mesh");
  draco::PointAttribute& attribute = *mesh_->attribute(index);
  attribute.set_normalized(false);  // That is for the accessor to say.

  Components components(width * mesh_->num_points());
  for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
    const draco::AttributeValueIndex value = attribute.mapped_index(point);
    if (value.value() >= attribute.size() ||
        !attribute.ConvertValue(value, &components[width * point.value()]))
      throw id.error("has damaged data");
  }
  return components;
}

}  // namespace warren::gltf
