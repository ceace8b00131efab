// A guard against a small file whose names and properties are copied to very many places.
#pragma once

#include "compiler/support/input_error.hpp"
#include "warren/compiler/scene.hpp"

namespace warren {

class TextBudget {
 public:
  /// Counts one more copy. Throws an InputError once the copies pass the limit.
  void spend(std::string_view name, const Properties& properties) {
    bytes_ += name.size();
    for (const auto& [key, value] : properties) bytes_ += key.size() + value.size();
    spendEntries(properties.size());
  }

  /// Counts more properties whose text has been counted already.
  void spendEntries(size_t count) {
    bytes_ += count * kPerProperty;
    if (bytes_ > kMaxMegabytes << 20)
      throw InputError(
          "with every instance placed, its names and custom properties pass the limit of {} MB; "
          "keep long properties off objects that are placed many times",
          kMaxMegabytes);
  }

 private:
  static constexpr uint64_t kMaxMegabytes = 256;
  static constexpr uint64_t kPerProperty = 32;  // Even an empty one takes room.

  uint64_t bytes_ = 0;
};

}  // namespace warren
