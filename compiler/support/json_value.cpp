#include "compiler/support/json_value.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "compiler/support/text.hpp"

namespace warren {
namespace {

/// The library parses any depth, but it recurses to spell a value.
void checkNesting(const nlohmann::json& value, int depth = 0) {
  constexpr int kMaxDepth = 512;
  if (depth > kMaxDepth) throw InputError("its JSON is nested too deeply");
  if (value.is_structured())
    for (const nlohmann::json& child : value) checkNesting(child, depth + 1);
}

/// The library's message, without its leading code.
std::string problemOf(const nlohmann::json::exception& error) {
  const std::string_view message = error.what();
  return validUtf8(trimmed(message.substr(message.find(']') + 1)));
}

nlohmann::json parseExported(std::string_view text) try {
  return nlohmann::json::parse(text);
} catch (const nlohmann::json::parse_error& error) {
  if (error.byte > text.size()) throw truncatedFile("its JSON ends early");
  throw InputError("it is not valid JSON ({}); export it again as UTF-8", problemOf(error));
} catch (const nlohmann::json::out_of_range& error) {
  throw InputError("it has a number that is not finite ({}); export it again", problemOf(error));
}

nlohmann::json parseHandWritten(std::string_view text) try {
  using Event = nlohmann::json::parse_event_t;
  std::vector<std::set<std::string>> keysOfOpenObjects;
  auto refuseRepeats = [&](int /*depth*/, Event event, const nlohmann::json& key) {
    if (event == Event::object_start) keysOfOpenObjects.emplace_back();
    if (event == Event::object_end) keysOfOpenObjects.pop_back();
    if (event == Event::key && !keysOfOpenObjects.back().insert(key).second)
      throw InputError("the key {} appears twice; keep one", key.dump());
    return true;
  };

  // The parser stops at a zero byte, and it ends a comment and counts a line at LF alone.
  checkIsText(text);
  std::string lines;
  while (!text.empty()) lines.append(takeLine(text)) += '\n';
  return nlohmann::json::parse(lines, refuseRepeats, /*allow_exceptions=*/true,
                               /*ignore_comments=*/true);
} catch (const nlohmann::json::exception& error) {
  throw InputError("it is not valid JSON: {}", problemOf(error));
}

}  // namespace

JsonValue JsonValue::parse(std::string_view text, JsonAuthor author) {
  auto document = std::make_shared<const nlohmann::json>(
      author == JsonAuthor::Exporter ? parseExported(text) : parseHandWritten(text));
  checkNesting(*document);
  return {std::move(document), "", author};
}

JsonValue JsonValue::child(const nlohmann::json* json, std::string path) const {
  return {{json_, json}, std::move(path), author_};
}

std::string JsonValue::pathTo(std::string_view key) const {
  std::string path = path_.empty() ? "" : path_ + '.';
  path += key;
  return path;
}

JsonValue JsonValue::operator[](std::string_view key) const {
  if (!json_) return child(nullptr, pathTo(key));
  if (!json_->is_object()) throw mustBe("an object");
  const auto member = json_->find(std::string(key));
  const bool isAbsent = member == json_->end() || member->is_null();
  return child(isAbsent ? nullptr : &*member, pathTo(key));
}

std::vector<std::pair<size_t, JsonValue>> JsonValue::members(
    std::span<const std::string_view> keys) const {
  if (!json_ || !json_->is_object()) throw mustBe("an object, in braces");
  std::vector<std::pair<size_t, JsonValue>> list;
  for (const auto& [key, value] : json_->get_ref<const nlohmann::json::object_t&>()) {
    const auto found = std::ranges::find(keys, key);
    if (found == keys.end())
      throw InputError("the key {} is unknown; did you mean \"{}\"?",
                       nlohmann::json(pathTo(key)).dump(), nearestWord(key, keys));
    list.emplace_back(size_t(found - keys.begin()), child(&value, pathTo(key)));
  }
  return list;
}

Properties JsonValue::properties() const {
  Properties properties;
  if (!json_ || !json_->is_object()) return properties;
  for (const auto& [key, value] : json_->get_ref<const nlohmann::json::object_t&>())
    properties[key] = value.is_string() ? value.get<std::string>() : value.dump();
  return properties;
}

bool JsonValue::isList() const { return json_ && json_->is_array(); }

size_t JsonValue::size() const {
  if (json_ && !json_->is_array()) throw mustBe("a list, in brackets");
  return json_ ? json_->size() : 0;
}

JsonValue JsonValue::at(size_t index) const {
  return child(index < size() ? &(*json_)[index] : nullptr, fmt::format("{}[{}]", path_, index));
}

std::vector<JsonValue> JsonValue::entries() const {
  std::vector<JsonValue> entries;
  entries.reserve(size());
  for (size_t i = 0; i < size(); ++i) entries.push_back(at(i));
  return entries;
}

uint32_t JsonValue::indexInto(const JsonValue& list) const {
  const double index = number();
  if (index >= double(list.size()))
    throw error(
        fmt::format("is the index {}, and there are {} {}", index, list.size(), list.path_));
  return wholeNumber();
}

double JsonValue::number() const {
  if (!json_ || !json_->is_number()) throw mustBe("a number");
  return *json_;
}

double JsonValue::number(double least, double most) const {
  if (!json_ || !json_->is_number() || number() < least || number() > most)
    throw mustBe(fmt::format("a number from {} to {}", least, most));
  return number();
}

uint32_t JsonValue::wholeNumber(uint32_t least, uint32_t most) const {
  const double value = json_ && json_->is_number() ? number() : -1;
  if (value < least || value > most || value != std::floor(value))
    throw mustBe(fmt::format("a whole number from {} to {}", least, most));
  return uint32_t(value);
}

Vec3d JsonValue::point() const {
  if (!json_ || !json_->is_array() || size() != 3) throw mustBe("a point, [x, y, z]");
  return {at(0).number(), at(1).number(), at(2).number()};
}

void JsonValue::read(std::span<double> numbers) const {
  if (!json_) return;
  if (size() != numbers.size()) throw mustBe(fmt::format("a list of {} numbers", numbers.size()));
  for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = at(i).number();
}

bool JsonValue::flag() const {
  if (json_ && !json_->is_boolean()) throw mustBe("true or false");
  return json_ && json_->get<bool>();
}

std::string_view JsonValue::text() const {
  if (!json_) return {};
  if (!json_->is_string()) throw mustBe("a string");
  return json_->get_ref<const std::string&>();
}

size_t JsonValue::choice(std::span<const std::string_view> names) const {
  const std::string expected = fmt::format("one of \"{}\"", fmt::join(names, "\", \""));
  if (!json_ || !json_->is_string()) throw mustBe(expected);
  const auto found = std::ranges::find(names, text());
  if (found == names.end())
    throw mustBe(expected, fmt::format("; did you mean \"{}\"?", nearestWord(text(), names)));
  return size_t(found - names.begin());
}

InputError JsonValue::error(std::string_view problem) const {
  return InputError("{} {}{}", path_.empty() ? "its JSON" : path_, problem,
                    author_ == JsonAuthor::Exporter ? "; export it again" : "");
}

InputError JsonValue::mustBe(std::string_view expected, std::string_view hint) const {
  constexpr size_t kMostShown = 60;
  if (!json_) return error("is missing");
  const std::string value = json_->dump();
  return error(fmt::format("must be {}, not {}{}{}", expected,
                           validUtf8(value.substr(0, kMostShown)),
                           value.size() > kMostShown ? "..." : "", hint));
}

}  // namespace warren
