#include "compiler/import/assimp/ifc_shapes.hpp"

#include "compiler/support/text.hpp"

namespace warren::ifc {
namespace {

// Each list holds patterns, and the first four are for the types of entities.

/// Assimp cuts openings only as it extrudes a profile that has no holes of its own.
constexpr std::string_view kUncuttable =
    "IfcFacetedBrep* IfcShellBasedSurfaceModel IfcFaceBasedSurfaceModel IfcRevolvedAreaSolid "
    "IfcSweptDiskSolid IfcArbitraryProfileDefWithVoids";
/// Of the other profiles, Assimp fills the hollow ones, and puts an I-shape off its centre.
constexpr std::string_view kIngredients =
    "IfcCartesianPoint IfcPolyLoop IfcFace IfcFaceBound IfcFaceOuterBound IfcDirection IfcVector "
    "IfcAxis?Placement* IfcClosedShell IfcOpenShell IfcConnectedFaceSet IfcExtrudedAreaSolid "
    "IfcRectangleProfileDef IfcCircleProfileDef IfcArbitraryClosedProfileDef "
    "IfcArbitraryOpenProfileDef IfcPolyline IfcCompositeCurve IfcCompositeCurveSegment "
    "Ifc2DCompositeCurve IfcTrimmedCurve IfcCircle IfcEllipse IfcLine IfcPlane Ifc*HalfSpace* "
    "IfcProductDefinitionShape IfcShapeRepresentation IfcMappedItem IfcRepresentationMap "
    "IfcCartesianTransformationOperator*";
constexpr std::string_view kSolids = "Ifc*AreaSolid IfcSweptDiskSolid IfcFace";
constexpr std::string_view kFaceless =
    "IfcGeometricRepresentation*Context IfcBoundingBox IfcGeometric*Set IfcTextLiteral* "
    "IfcAnnotation* IfcStyled* IfcTopologyRepresentation";
/// The identifiers of the representations that a product has beside its body.
constexpr std::string_view kDrawings =
    "Axis Box FootPrint Plan Annotation Boundary WalkingLine Profile Clearance Reference "
    "SurveyPoints";

bool fitsAny(std::string_view patterns, std::string_view name) {
  while (!patterns.empty())
    if (matchesPattern(takeWord(patterns), name)) return true;
  return false;
}

}  // namespace

ShapeVerdict ShapeJudge::judge(uint64_t number) {
  const Entity& entity = entities_.at(number);
  // Most of a large file is points, which need no record.
  if (entity.type == "IFCCARTESIANPOINT") return {};
  if (const auto known = verdicts_.find(number); known != verdicts_.end()) return known->second;
  if (fitsAny(kFaceless, entity.type)) return {};
  if (entity.type == "IFCSHAPEREPRESENTATION" && fitsAny(kDrawings, entity.text(1))) return {};

  ShapeVerdict verdict{.hasSolid = fitsAny(kSolids, entity.type)};
  if (fitsAny(kUncuttable, entity.type))
    verdict.uncuttable = entity.type;
  else if (!isSupported(entity))
    verdict.unsupported = entity.type;
  for (const uint64_t reference : referencesIn(entity.arguments)) {
    const ShapeVerdict inner = judge(reference);
    verdict.hasSolid |= inner.hasSolid;
    if (verdict.unsupported.empty()) verdict.unsupported = inner.unsupported;
    if (verdict.uncuttable.empty()) verdict.uncuttable = inner.uncuttable;
  }
  return verdicts_[number] = verdict;
}

bool ShapeJudge::isSupported(const Entity& entity) const {
  if (!fitsAny("IfcBoolean*Result", entity.type)) return fitsAny(kIngredients, entity.type);
  return entity.argument(0) == ".DIFFERENCE." &&
         fitsAny("IfcBoolean*Result Ifc*AreaSolid", typeOf(entity.argument(1))) &&
         fitsAny("Ifc*HalfSpace* IfcExtrudedAreaSolid", typeOf(entity.argument(2)));
}

std::string_view ShapeJudge::typeOf(std::string_view reference) const {
  const std::vector<uint64_t> numbers = referencesIn(reference);
  return numbers.empty() ? std::string_view() : entities_.at(numbers[0]).type;
}

}  // namespace warren::ifc
