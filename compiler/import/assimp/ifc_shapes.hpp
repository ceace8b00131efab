// Which of IFC's shapes Assimp builds rightly. It skips the others, fills them in or crashes.
#pragma once

#include <unordered_map>

#include "compiler/import/assimp/ifc_entities.hpp"

namespace warren::ifc {

struct ShapeVerdict {
  bool hasSolid = false;           ///< It is more than lines, boxes and plans.
  std::string_view unsupported{};  ///< The type of the first entity in it that would be misread.
  std::string_view uncuttable{};   ///< The type of the first in which no opening would be cut.
};

class ShapeJudge {
 public:
  /// The entities must outlive the judge and its verdicts. Their references must all lead to
  /// entities, and form no cycle.
  explicit ShapeJudge(const Entities& entities) : entities_(entities) {}

  /// The verdict on an IfcProductDefinitionShape, or on anything within one.
  ShapeVerdict judge(uint64_t number);

 private:
  bool isSupported(const Entity& entity) const;
  std::string_view typeOf(std::string_view reference) const;

  const Entities& entities_;
  std::unordered_map<uint64_t, ShapeVerdict> verdicts_;
};

}  // namespace warren::ifc
