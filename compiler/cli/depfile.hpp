#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace warren {

/// A rule for Make or Ninja. Throws an InputError for a name with a line break or a tab in it,
/// which they cannot express.
std::string depfileText(const std::filesystem::path& target,
                        std::span<const std::filesystem::path> inputs);

}  // namespace warren
