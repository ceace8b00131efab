#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace warren {

/// A rule for Make or Ninja, which makes `target` again when an input changes, or when one that is
/// missing appears. Throws an InputError for a name that cannot be spelled so that both read it.
std::string depfileText(const std::filesystem::path& target,
                        std::span<const std::filesystem::path> inputs);

}  // namespace warren
