// Checked access to the JSON of a settings file.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/support/input_error.hpp"
#include "warren/compiler/settings.hpp"

namespace warren {

/// Parses JSON with comments. Throws an InputError for bad syntax or a key that appears twice.
nlohmann::json parseSettingsJson(std::string_view bytes);

/// A value, and the path that leads to it, such as `rules[2].kind`. Each accessor throws an
/// InputError that names the path if the value has another type or is out of range.
class Setting {
 public:
  explicit Setting(const nlohmann::json& value, std::string path = "")
      : value_(&value), path_(std::move(path)) {}

  bool flag() const;
  std::string text() const;
  double number(Range<double> range) const;
  uint32_t wholeNumber(Range<uint32_t> range) const;
  Vec3d point() const;

  /// The value's place among `names`.
  size_t choice(std::span<const std::string_view> names) const;

  /// A list's entries. `expected` describes the list, for the error.
  std::vector<Setting> entries(std::string_view expected) const;

  /// An object's values, each with its key's place among `keys`.
  std::vector<std::pair<size_t, Setting>> members(std::span<const std::string_view> keys) const;

  /// The error that says what the value must be, and what it is.
  InputError mustBe(std::string_view expected, std::string_view hint = "") const;

 private:
  const nlohmann::json* value_;
  std::string path_;
};

}  // namespace warren
