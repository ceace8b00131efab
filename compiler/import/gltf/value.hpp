// Checked access to the JSON of a glTF.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>

#include "compiler/import/model.hpp"
#include "compiler/support/input_error.hpp"

namespace warren::gltf {

/// A value, which may be absent, and the path that leads to it, such as `nodes[2].mesh`. Each
/// accessor throws an InputError that names the path if the value is not what it asks for. It takes
/// an absent list or object for an empty one.
class Value {
 public:
  /// Throws an InputError if `text` is not JSON.
  static Value parse(std::string_view text);

  explicit operator bool() const { return json_ != nullptr; }

  Value operator[](std::string_view key) const;
  size_t size() const;
  Value at(size_t index) const;
  std::vector<Value> entries() const;

  /// This value as an index into `list`.
  uint32_t indexInto(const Value& list) const;
  Value entryOf(const Value& list) const { return list.at(indexInto(list)); }

  uint32_t wholeNumber() const;
  uint32_t wholeNumberOr(uint32_t absent) const { return *this ? wholeNumber() : absent; }
  double number() const;
  /// Fills `numbers` from a list of the same length, or leaves them if it is absent.
  void read(std::span<double> numbers) const;
  /// False if it is absent.
  bool flag() const;
  /// Empty if it is absent.
  std::string_view text() const;
  /// An object's members. `extras` may be any value, and the others give none.
  Properties properties() const;

  /// `problem` follows the path, as in "is missing".
  InputError error(std::string_view problem) const;

 private:
  Value(std::shared_ptr<const nlohmann::json> json, std::string path)
      : json_(std::move(json)), path_(std::move(path)) {}

  InputError mustBe(std::string_view expected) const;

  std::shared_ptr<const nlohmann::json> json_;  ///< Keeps the whole document alive.
  std::string path_;
};

}  // namespace warren::gltf
