// How calls report failure, and how much they wrote.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

namespace warren {

enum class ErrorCode {
  Unreadable = 1,  ///< The file is missing or cannot be read.
  NotALevel,       ///< The bytes are something other than a level.
  NewerFormat,     ///< The level needs a newer runtime.
  Misaligned,      ///< The caller's buffer is not aligned to 8 bytes.
  Damaged,         ///< The level is truncated or corrupt.
  BadInput,        ///< The compiler was given a mesh or a setting that it cannot use.
  Cancelled,       ///< The compiler's progress callback asked it to stop.
  OutOfMemory,     ///< The compiler ran out of memory.
};

struct Error {
  ErrorCode code = ErrorCode::BadInput;
  std::string message;  ///< Names the cause, for a person to read.
};

/// A value, or the reason why there is none. Test it before using `*` or `->`.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() & { return *value_; }
  const T& operator*() const& { return *value_; }
  T&& operator*() && { return *std::move(value_); }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }

  /// The error, which means something only where there is no value.
  const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_;
};

/// What a query wrote into the caller's buffer.
struct Written {
  size_t count = 0;
  bool truncated = false;  ///< The buffer was too small for the whole answer.
};

}  // namespace warren
