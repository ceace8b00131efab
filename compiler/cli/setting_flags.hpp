// The flags that override a settings file. They are inline because CLI11 is slow to compile.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "compiler/config/config.hpp"
#include "compiler/support/names.hpp"
#include "compiler/support/text.hpp"

namespace warren {

inline CLI::Option* addFileOption(CLI::App& command, const char* flag, std::filesystem::path& path,
                                  const char* help) {
  return command.add_option(flag, path, help)
      ->type_name("FILE")
      ->check([](const std::string& name) { return name.empty() ? "the file name is empty" : ""; });
}

/// Reads X,Y,Z, or throws a usage error that names the flag.
inline Vec3d parsePoint(const std::string& flag, const std::string& text) {
  const std::vector<std::string> parts = CLI::detail::split(text, ',');
  Vec3d point;
  for (int axis = 0; axis < 3; ++axis) {
    const auto number = parts.size() == 3 ? toNumber<double>(trimmed(parts[axis])) : std::nullopt;
    if (!number || !std::isfinite(*number))
      throw CLI::ValidationError(flag, fmt::format("\"{}\" is not a point such as 1,2.5,-3", text));
    point[axis] = *number;
  }
  return point;
}

/// Flags are parsed before the settings file is read, so their effects are kept until then.
class SettingFlags {
 public:
  /// Those that say how a source's coordinates became the level's.
  struct UnitsAndAxes {};

  SettingFlags(CLI::App& command, UnitsAndAxes) : command_(command) {
    addNumber("--scale", ImportSettings::kScaleRange, import_.scale,
              "Multiplies lengths, after any unit that a file states");
    addChoice("--up", kUpAxisNames, import_.up, "What points up in the meshes");
    addNumber("--map-units", ImportSettings::kScaleRange, import_.mapUnits,
              "How many units of a .map make a metre");
    addChoice("--map-up", kUpAxisNames, import_.mapUp, "What points up in a .map");
  }

  explicit SettingFlags(CLI::App& command) : SettingFlags(command, UnitsAndAxes{}) {
    addSeeds();
    addChoice("--vis", kVisibilityModeNames, compile_.visibility, "How tight the visible sets are");
    addChoice("--contents", kContentsNames, compile_.contents, "Which parts the level holds");
    addNumber("--vis-effort", CompileSettings::kEffortRange, compile_.visibilityEffort,
              "Scales the work of the visibility search");
    addNumber("--cell-budget", CompileSettings::kCellBudgetRange, compile_.cellBudget,
              "About how many cells to make, or 0 to choose");
    addNumber("--gap", CompileSettings::kGapRange, compile_.gap,
              "Close cracks narrower than this many metres");
    addSwitch("--auto-detail,!--no-auto-detail", compile_.autoDetail,
              "Keep furniture and the like out of the tree, as is the default");
    addSwitch("--flip-winding", import_.flipWinding, "Turn every face round");
    addSwitch("--two-sided", compile_.twoSided, "List every triangle from both sides");
    addSwitch("--keep-texture-coordinates", import_.keepTextureCoordinates,
              "Keep them in the level");
    add("--origin", "X,Y,Z", "Subtracted from every coordinate, for a level far from zero",
        compile_.origin, [](const std::string& text) { return parsePoint("--origin", text); });
    addNumber("--threads", CompileSettings::kThreadRange, compile_.threads,
              "The most threads to use, or 0 for every core");
  }

  SettingFlags(const SettingFlags&) = delete;
  SettingFlags& operator=(const SettingFlags&) = delete;

  void applyTo(Config& config) {
    config_ = config;
    for (const auto& change : changes_) change();
    config = config_;
  }

 private:
  template <class T>
  void setLater(T& setting, const T& value) {
    changes_.push_back([&setting, value] { setting = value; });
  }

  template <class T, class Parse>
  CLI::Option* add(const char* flag, const std::string& form, const char* help, T& setting,
                   const Parse& parse) {
    auto take = [this, &setting, parse](const std::string& text) {
      setLater<T>(setting, parse(text));
    };
    return command_.add_option_function<std::string>(flag, take, help)
        ->type_name(form)
        ->group(kGroup);
  }

  template <class T>
  void addNumber(const char* flag, Range<T> range, T& setting, const char* help) {
    add(flag, "N", help, setting, [=](const std::string& text) {
      if (const auto number = toNumber<T>(text); number && range.contains(*number)) return *number;
      throw CLI::ValidationError(
          flag, fmt::format("\"{}\" is not a number from {} to {}", text, range.least, range.most));
    })->default_str(fmt::to_string(setting));
  }

  template <class Enum>
  void addChoice(const char* flag, std::span<const std::string_view> names, Enum& setting,
                 const char* help) {
    const std::string form = CLI::detail::join(names, "|");
    add(flag, form, help, setting, [=](const std::string& text) {
      const auto name = std::ranges::find(names, lowerCase(text));
      if (name != names.end()) return Enum(name - names.begin());
      throw CLI::ValidationError(flag, fmt::format("\"{}\" is not one of {}", text, form));
    })->default_str(std::string(names[size_t(setting)]));
  }

  void addSwitch(const char* flag, bool& setting, const char* help) {
    auto take = [this, &setting](int64_t count) { setLater(setting, count > 0); };
    command_.add_flag_function(flag, take, help)->group(kGroup);
  }

  void addSeeds() {
    auto take = [this](const std::vector<std::string>& texts) {
      std::vector<Vec3d> seeds;
      seeds.reserve(texts.size());
      for (const std::string& text : texts) seeds.push_back(parsePoint("--seed", text));
      setLater(compile_.seeds, seeds);
    };
    command_
        .add_option_function<std::vector<std::string>>(
            "--seed", take, "A point in playable space; optional, and may be repeated")
        ->allow_extra_args(false)
        ->type_name("X,Y,Z")
        ->group(kGroup);
  }

  static constexpr const char* kGroup = "Settings";

  CLI::App& command_;
  Config config_;
  ImportSettings& import_ = config_.import;
  CompileSettings& compile_ = config_.compile;
  std::vector<std::function<void()>> changes_;
};

}  // namespace warren
