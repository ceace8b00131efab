// Levels and reports as JSON. Positions are in the source's coordinates.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "warren/compiler/report.hpp"
#include "warren/level.hpp"

namespace warren {

using Json = nlohmann::ordered_json;

/// Each coordinate becomes the shortest decimal that rounds to it.
Vec3d shortest(Vec3 vector);

Json toJson(Vec3d vector);

/// What `warren info` prints, with and without `--json`.
std::string infoJson(const Level& level);
std::string infoTable(const Level& level);

/// `allowed` are the diagnostics that were accepted, and taken out of the report.
std::string reportJson(const Level& level, const Report& report,
                       std::span<const Diagnostic> allowed);

/// The text ends with a line end. It is ASCII, so that no name can drive a terminal. An `indent` of
/// -1 gives one line.
std::string jsonText(const Json& json, int indent);

}  // namespace warren
