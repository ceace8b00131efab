#include "compiler/config/setting.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "compiler/support/text.hpp"

namespace warren {

nlohmann::json parseSettingsJson(std::string_view bytes) {
  constexpr int kMaxDepth = 16;
  std::vector<std::set<std::string>> openObjects;
  auto check = [&](int depth, nlohmann::json::parse_event_t event, const nlohmann::json& key) {
    if (depth > kMaxDepth) throw InputError("the settings are nested too deeply");
    if (event == nlohmann::json::parse_event_t::object_start) openObjects.emplace_back();
    if (event == nlohmann::json::parse_event_t::object_end) openObjects.pop_back();
    if (event == nlohmann::json::parse_event_t::key && !openObjects.back().insert(key).second)
      throw InputError("the key {} appears twice; keep one", key.dump());
    return true;
  };

  // The parser ends a comment and counts a line at LF alone, and stops at a zero byte.
  const std::string decoded = decodeText(std::string(bytes));
  std::string text;
  for (std::string_view rest = decoded; !rest.empty();) text.append(takeLine(rest)) += '\n';
  if (trimmed(text).empty()) throw InputError("the file is empty; write {{}} for the defaults");
  checkIsText(text);
  try {
    return nlohmann::json::parse(text, check, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const nlohmann::json::exception& error) {
    throw InputError("it is not valid JSON: {}", jsonProblem(error));
  }
}

bool Setting::flag() const {
  if (!value_->is_boolean()) throw mustBe("true or false");
  return value_->get<bool>();
}

std::string Setting::text() const {
  if (!value_->is_string()) throw mustBe("a string");
  return value_->get<std::string>();
}

double Setting::number(Range<double> range) const {
  if (!value_->is_number() || !range.contains(value_->get<double>()))
    throw mustBe(fmt::format("a number from {} to {}", range.least, range.most));
  return value_->get<double>();
}

uint32_t Setting::wholeNumber(Range<uint32_t> range) const {
  const double value = value_->is_number() ? value_->get<double>() : -1;
  if (value < range.least || value > range.most || value != std::floor(value))
    throw mustBe(fmt::format("a whole number from {} to {}", range.least, range.most));
  return uint32_t(value);
}

Vec3d Setting::point() const {
  const nlohmann::json& list = *value_;
  if (!list.is_array() || list.size() != 3 ||
      !std::all_of(list.begin(), list.end(), [](const nlohmann::json& x) { return x.is_number(); }))
    throw mustBe("a point, [x, y, z]");
  return {list[0].get<double>(), list[1].get<double>(), list[2].get<double>()};
}

size_t Setting::choice(std::span<const std::string_view> names) const {
  const std::string expected = fmt::format("one of \"{}\"", fmt::join(names, "\", \""));
  if (!value_->is_string()) throw mustBe(expected);
  const auto found = std::ranges::find(names, text());
  if (found == names.end())
    throw mustBe(expected, fmt::format("; did you mean \"{}\"?", nearestWord(text(), names)));
  return size_t(found - names.begin());
}

std::vector<Setting> Setting::entries(std::string_view expected) const {
  if (!value_->is_array()) throw mustBe(expected);
  std::vector<Setting> list;
  for (const nlohmann::json& entry : *value_)
    list.emplace_back(entry, fmt::format("{}[{}]", path_, list.size()));
  return list;
}

std::vector<std::pair<size_t, Setting>> Setting::members(
    std::span<const std::string_view> keys) const {
  if (!value_->is_object()) throw mustBe("an object, in braces");
  std::vector<std::pair<size_t, Setting>> list;
  for (const auto& member : value_->items()) {
    std::string path = path_.empty() ? member.key() : path_ + '.' + member.key();
    const auto found = std::ranges::find(keys, member.key());
    if (found == keys.end())
      throw InputError("the key {} is unknown; did you mean \"{}\"?", nlohmann::json(path).dump(),
                       nearestWord(member.key(), keys));
    list.emplace_back(size_t(found - keys.begin()), Setting(member.value(), std::move(path)));
  }
  return list;
}

InputError Setting::mustBe(std::string_view expected, std::string_view hint) const {
  constexpr size_t kMostShown = 60;
  const std::string value = value_->dump();
  return InputError("{} must be {}, not {}{}{}",
                    path_.empty() ? "the settings" : fmt::format("\"{}\"", path_), expected,
                    validUtf8(value.substr(0, kMostShown)), value.size() > kMostShown ? "..." : "",
                    hint);
}

}  // namespace warren
