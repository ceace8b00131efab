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

}  // namespace warren
