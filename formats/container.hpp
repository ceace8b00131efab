// The header and section table around the sections.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "formats/sections.hpp"

namespace warren::format {

struct Fault {
  enum class Kind { NotALevel, NewerFormat, Misaligned, Damaged };

  Kind kind;
  std::string message;
};

/// Points `sections` into `file` and validates all of it. Returns the first fault found.
std::optional<Fault> readContainer(std::span<const std::byte> file, Sections& sections);

/// The format version of a file that readContainer() has accepted.
uint32_t versionOf(std::span<const std::byte> file);

std::vector<std::byte> writeContainer(const Sections& sections);

/// Brings the header's size and checksum up to date. `file` must hold at least a header.
void stampHeader(std::span<std::byte> file);

}  // namespace warren::format
