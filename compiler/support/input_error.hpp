#pragma once

#include <fmt/format.h>

#include <stdexcept>

namespace warren {

/// Input that cannot be used. The public functions turn it into an Error.
struct InputError : std::runtime_error {
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

/// The error for a file that ends early, with the evidence.
inline InputError truncatedFile(std::string_view evidence) {
  return InputError("the file is truncated: {}; copy or export it again", evidence);
}

}  // namespace warren
