#include "compiler/import/gltf/value.hpp"

#include <nlohmann/json.hpp>

#include "compiler/import/source.hpp"
#include "compiler/support/text.hpp"

namespace warren::gltf {
namespace {

using Json = nlohmann::json;

/// Spelling a value recurses once for each level.
constexpr int kMaxJsonDepth = 512;

void checkDepth(const Json& value, int depth = 0) {
  if (depth > kMaxJsonDepth) throw InputError("its JSON is nested too deeply; export it again");
  if (value.is_structured())
    for (const Json& child : value) checkDepth(child, depth + 1);
}

}  // namespace

Value Value::parse(std::string_view text) try {
  auto document = std::make_shared<const Json>(Json::parse(text));
  checkDepth(*document);
  return {std::move(document), ""};
} catch (const Json::parse_error& error) {
  if (error.byte > text.size()) throw truncatedFile("its JSON ends early");
  throw InputError("it is not valid JSON ({}); export it again as UTF-8", jsonProblem(error));
} catch (const Json::out_of_range& error) {
  throw InputError("it has a number that is not finite ({}); export it again", jsonProblem(error));
}

Value Value::operator[](std::string_view key) const {
  std::string path = path_ + (path_.empty() ? "" : ".");
  path += key;
  if (!json_) return {nullptr, std::move(path)};
  if (!json_->is_object()) throw mustBe("an object");
  const auto member = json_->find(std::string(key));
  if (member == json_->end() || member->is_null()) return {nullptr, std::move(path)};
  return {{json_, &*member}, std::move(path)};
}

size_t Value::size() const {
  if (json_ && !json_->is_array()) throw mustBe("a list");
  return json_ ? json_->size() : 0;
}

Value Value::at(size_t index) const {
  std::string path = fmt::format("{}[{}]", path_, index);
  if (index >= size()) return {nullptr, std::move(path)};
  return {{json_, &(*json_)[index]}, std::move(path)};
}

std::vector<Value> Value::entries() const {
  std::vector<Value> entries;
  entries.reserve(size());
  for (size_t i = 0; i < size(); ++i) entries.push_back(at(i));
  return entries;
}

uint32_t Value::indexInto(const Value& list) const {
  const double index = number();
  if (index >= double(list.size()))
    throw error(
        fmt::format("is the index {}, and there are {} {}", index, list.size(), list.path_));
  return wholeNumber();
}

uint32_t Value::wholeNumber() const {
  const double value = number();
  if (value < 0 || value > std::numeric_limits<uint32_t>::max() || value != std::floor(value))
    throw mustBe("a whole number from 0 to 4294967295");
  return uint32_t(value);
}

double Value::number() const {
  if (!json_ || !json_->is_number()) throw mustBe("a number");
  return *json_;
}

void Value::read(std::span<double> numbers) const {
  if (!json_) return;
  if (size() != numbers.size()) throw mustBe(fmt::format("a list of {} numbers", numbers.size()));
  for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = at(i).number();
}

bool Value::flag() const {
  if (json_ && !json_->is_boolean()) throw mustBe("true or false");
  return json_ && json_->get<bool>();
}

std::string_view Value::text() const {
  if (!json_) return {};
  if (!json_->is_string()) throw mustBe("a string");
  return json_->get_ref<const std::string&>();
}

Properties Value::properties() const {
  Properties properties;
  if (!json_ || !json_->is_object()) return properties;
  for (const auto& [key, value] : json_->get_ref<const Json::object_t&>())
    properties[key] = value.is_string() ? value.get<std::string>() : value.dump();
  return properties;
}

InputError Value::error(std::string_view problem) const {
  return InputError("{} {}; export it again", path_.empty() ? "its JSON" : path_, problem);
}

InputError Value::mustBe(std::string_view expected) const {
  return error(json_ ? fmt::format("must be {}", expected) : "is missing");
}

}  // namespace warren::gltf
