// Checked access to JSON, for glTF, settings and reports.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>

#include "compiler/support/input_error.hpp"
#include "warren/compiler/scene.hpp"

namespace warren {

enum class JsonAuthor {
  Exporter,  ///< The syntax is strict, and the remedy for a fault is to export the file again.
  Person,    ///< Comments are allowed, and a key that appears twice is refused.
};

/// A value, which may be absent, and the path that leads to it, such as `nodes[2].mesh`. Each
/// accessor throws an InputError that names the path if the value is not what it asks for. It takes
/// an absent list or object for an empty one.
class JsonValue {
 public:
  /// Throws an InputError if `text` is not JSON.
  static JsonValue parse(std::string_view text, JsonAuthor author);

  explicit operator bool() const { return json_ != nullptr; }

  /// An object's member. A null counts as absent.
  JsonValue operator[](std::string_view key) const;
  /// An object's members, each with its key's place among `keys`. Any other key is refused.
  std::vector<std::pair<size_t, JsonValue>> members(std::span<const std::string_view> keys) const;
  /// An object's members as text. Any other value gives none, since glTF's `extras` may be
  /// anything.
  Properties properties() const;

  bool isList() const;
  /// The length of a list.
  size_t size() const;
  JsonValue at(size_t index) const;
  std::vector<JsonValue> entries() const;

  /// This value as an index into `list`.
  uint32_t indexInto(const JsonValue& list) const;
  JsonValue entryOf(const JsonValue& list) const { return list.at(indexInto(list)); }

  double number() const;
  double number(double least, double most) const;
  uint32_t wholeNumber(uint32_t least = 0, uint32_t most = UINT32_MAX) const;
  uint32_t wholeNumberOr(uint32_t absent) const { return *this ? wholeNumber() : absent; }
  Vec3d point() const;
  /// Fills `numbers` from a list of the same length, or leaves them if the list is absent.
  void read(std::span<double> numbers) const;

  /// An absent flag is false.
  bool flag() const;
  /// An absent text is empty.
  std::string_view text() const;
  /// The text's place among `names`.
  size_t choice(std::span<const std::string_view> names) const;

  /// `problem` follows the path, as in "is missing".
  InputError error(std::string_view problem) const;
  /// The error that says what the value must be, and what it is.
  InputError mustBe(std::string_view expected, std::string_view hint = "") const;

 private:
  JsonValue(std::shared_ptr<const nlohmann::json> json, std::string path, JsonAuthor author)
      : json_(std::move(json)), path_(std::move(path)), author_(author) {}

  /// `json` lies within this value, or is null for a child that is absent.
  JsonValue child(const nlohmann::json* json, std::string path) const;
  std::string pathTo(std::string_view key) const;

  std::shared_ptr<const nlohmann::json> json_;  ///< It keeps the whole document alive.
  std::string path_;
  JsonAuthor author_;
};

}  // namespace warren
