// The settings file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "warren/compiler/import.hpp"
#include "warren/compiler/settings.hpp"

namespace warren {

struct Config {
  ImportSettings import;
  CompileSettings compile;
};

/// Parses a settings file's bytes. Throws an InputError that names the key at fault.
Config parseConfig(std::string_view bytes);

/// As parseConfig(), and the error names the file too.
Config readConfig(const std::filesystem::path& path);

/// A settings file with every key at its default, each under a comment that explains it.
std::string defaultConfigText();

}  // namespace warren
