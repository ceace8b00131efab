// The tool's settings. One table gives the file's keys, the flags and the printed defaults.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "compiler/config/field.hpp"

namespace warren {

struct Config {
  ImportSettings import;
  CompileSettings compile;
  std::vector<Allowance> allowances;
};

struct Setting {
  std::string_view key;   ///< Its name in a settings file.
  std::string_view flag;  ///< Its flags as CLI11 lists them, or empty if it has none.
  Field field;
  std::string_view help;
};

/// Every setting, bound to its member of `config`.
std::vector<Setting> settingsOf(Config& config);

/// The settings that say how a source's coordinates became the level's.
std::vector<Setting> unitAndAxisSettingsOf(ImportSettings& import);

/// Parses a settings file's bytes. Throws an InputError that names the key at fault.
Config parseConfig(std::string_view bytes);

/// As parseConfig(), and the error names the file too. Folders are relative to the file.
Config readConfig(const std::filesystem::path& path);

/// A settings file with every key at its default, each under a comment that explains it.
std::string defaultConfigText();

}  // namespace warren
