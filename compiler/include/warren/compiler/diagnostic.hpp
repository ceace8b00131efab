// What the importers and the compiler say about input that they can use, but not as it was meant.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "warren/geometry/vector.hpp"

namespace warren {

enum class Severity {
  Note,     ///< A level that is just as its maker meant it may get this.
  Warning,  ///< Something that was asked for is lost, or the level may play or cull wrongly.
  /// Some geometry cannot be read or stored rightly. The tool refuses the level unless `--allow`
  /// accepts the loss, and a program that calls the library should do the like.
  Error,
};

/// The manual's page on the command line says what each means, and its remedy.
enum class DiagnosticCode {
  ColliderIgnored,
  DoorClosesNothing,
  DoorDoesNotSeparate,
  ExternalMapIgnored,
  FarFromOrigin,
  GameInDoubt,
  ImplausibleSize,
  InsideOut,
  LinesIgnored,
  LowPrecision,
  MalformedBrush,
  MalformedKey,
  MissingGameFile,
  MissingMaterialFile,
  MissingTexture,
  ModelIgnored,
  MorphNotApplied,
  OpenSky,
  PatchIgnored,
  RuleMatchedNothing,
  SeedGuessed,
  SeedOutOfBounds,
  SeedOutside,
  SeedSeesBackFaces,
  SkinNotApplied,
  TangledStructure,
  UncutOpening,
  UnknownProperty,
  UnsupportedCollider,
  UnsupportedInheritance,
  UnsupportedShape,
  VisibilityOverBudget,
  VolumeNotClosed,
};

struct DiagnosticInfo {
  DiagnosticCode code;
  std::string_view name;  ///< How reports and `--allow` spell the code. It never changes.
  Severity severity;
};

/// Every code, in the order of DiagnosticCode.
inline constexpr auto kDiagnostics = std::to_array<DiagnosticInfo>({
    {DiagnosticCode::ColliderIgnored, "collider-ignored", Severity::Note},
    {DiagnosticCode::DoorClosesNothing, "door-closes-nothing", Severity::Warning},
    {DiagnosticCode::DoorDoesNotSeparate, "door-does-not-separate", Severity::Warning},
    {DiagnosticCode::ExternalMapIgnored, "external-map-ignored", Severity::Warning},
    {DiagnosticCode::FarFromOrigin, "far-from-origin", Severity::Error},
    {DiagnosticCode::GameInDoubt, "game-in-doubt", Severity::Warning},
    {DiagnosticCode::ImplausibleSize, "implausible-size", Severity::Warning},
    {DiagnosticCode::InsideOut, "inside-out", Severity::Warning},
    {DiagnosticCode::LinesIgnored, "lines-ignored", Severity::Warning},
    {DiagnosticCode::LowPrecision, "low-precision", Severity::Warning},
    {DiagnosticCode::MalformedBrush, "malformed-brush", Severity::Warning},
    {DiagnosticCode::MalformedKey, "malformed-key", Severity::Warning},
    {DiagnosticCode::MissingGameFile, "missing-game-file", Severity::Warning},
    {DiagnosticCode::MissingMaterialFile, "missing-material-file", Severity::Warning},
    {DiagnosticCode::MissingTexture, "missing-texture", Severity::Warning},
    {DiagnosticCode::ModelIgnored, "model-ignored", Severity::Warning},
    {DiagnosticCode::MorphNotApplied, "morph-not-applied", Severity::Warning},
    {DiagnosticCode::OpenSky, "open-sky", Severity::Note},
    {DiagnosticCode::PatchIgnored, "patch-ignored", Severity::Warning},
    {DiagnosticCode::RuleMatchedNothing, "rule-matched-nothing", Severity::Warning},
    {DiagnosticCode::SeedGuessed, "seed-guessed", Severity::Note},
    {DiagnosticCode::SeedOutOfBounds, "seed-out-of-bounds", Severity::Warning},
    {DiagnosticCode::SeedOutside, "seed-outside", Severity::Note},
    {DiagnosticCode::SeedSeesBackFaces, "seed-sees-back-faces", Severity::Warning},
    {DiagnosticCode::SkinNotApplied, "skin-not-applied", Severity::Warning},
    {DiagnosticCode::TangledStructure, "tangled-structure", Severity::Warning},
    {DiagnosticCode::UncutOpening, "uncut-opening", Severity::Error},
    {DiagnosticCode::UnknownProperty, "unknown-property", Severity::Warning},
    {DiagnosticCode::UnsupportedCollider, "unsupported-collider", Severity::Error},
    {DiagnosticCode::UnsupportedInheritance, "unsupported-inheritance", Severity::Error},
    {DiagnosticCode::UnsupportedShape, "unsupported-shape", Severity::Error},
    {DiagnosticCode::VisibilityOverBudget, "visibility-over-budget", Severity::Note},
    {DiagnosticCode::VolumeNotClosed, "volume-not-closed", Severity::Warning},
});

struct Diagnostic {
  DiagnosticCode code;
  std::string message;
  std::optional<std::string> object{};  ///< The name of what it is about.
  std::optional<Vec3d> position{};      ///< In the scene's coordinates.
  std::vector<Vec3d> path{};  ///< For a door that does not separate its sides, the way round it.

  std::string_view codeName() const { return kDiagnostics[size_t(code)].name; }
  Severity severity() const { return kDiagnostics[size_t(code)].severity; }
};

}  // namespace warren
