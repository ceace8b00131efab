// Levels and reports as JSON. Positions are in the source's coordinates.
#pragma once

#include <nlohmann/json.hpp>

#include "warren/compiler/report.hpp"
#include "warren/level.hpp"

namespace warren {

using Json = nlohmann::ordered_json;

Vec3d shortest(Vec3 vector);

Json toJson(Vec3d vector);

Json describeLevel(const Level& level);
Json describeCompile(const Level& level, const Report& report);

/// With a line end. It is ASCII, so that no name can drive a terminal. An `indent` of -1 gives one
/// line.
std::string jsonText(const Json& json, int indent);

}  // namespace warren
