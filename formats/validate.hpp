#pragma once

#include "formats/sections.hpp"

namespace warren::format {

/// Names the first part of the level that a query could not safely follow, or returns null.
/// Every index, count and depth is checked. Floats are not: queries end on any value.
const char* firstInvalidPart(const Sections& sections);

}  // namespace warren::format
