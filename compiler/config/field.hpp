// How each type of setting is spelled, in a settings file and on the command line.
#pragma once

#include <functional>

#include "compiler/config/allowance.hpp"
#include "compiler/support/json_value.hpp"
#include "warren/compiler/import.hpp"

namespace warren {

/// Reads values into one variable, which must outlive it. Both readers throw an InputError.
struct Field {
  std::string json{};  ///< The variable's first value, as a settings file spells it.
  std::function<void(const JsonValue&)> readJson{};
  std::string form{};  ///< What the flag takes, such as "X,Y,Z".
  /// Takes the word that follows the flag, or one for each time that a list's flag was given.
  std::function<void(std::span<const std::string> words)> readFlag{};
  std::string defaultWord{};  ///< The variable's first value as --help shows it, if it does.
  bool isList = false;
  bool* onOrOff = nullptr;  ///< The variable itself, for a flag that takes no word.
};

Field switchField(bool& variable);
Field numberField(double& variable, Range<double> range);
Field numberField(uint32_t& variable, Range<uint32_t> range);
Field pointField(Vec3d& variable);

/// The flag's points replace the file's.
Field pointsField(std::vector<Vec3d>& variable);

/// The flag's allowances are added to the file's.
Field allowancesField(std::vector<Allowance>& variable);

/// The flag takes names with commas between them, and a file takes a name or a list of names.
Field contentsField(LevelContents& variable);

/// The flag's folders go before the file's.
Field foldersField(std::vector<std::filesystem::path>& variable);

/// Rules have no flag.
Field rulesField(std::vector<Rule>& variable);

/// `set` is given the place among `names` of the one that was chosen.
Field choiceField(size_t chosen, std::span<const std::string_view> names,
                  const std::function<void(size_t)>& set);

/// `names` are in the order of the enumeration.
template <class Enum>
Field choiceField(Enum& variable, std::span<const std::string_view> names) {
  return choiceField(size_t(variable), names,
                     [&variable](size_t place) { variable = Enum(place); });
}

/// Reads X,Y,Z, or throws an InputError.
Vec3d parsePoint(std::string_view text);

}  // namespace warren
