// The syntax that OBJ and MTL share.
#pragma once

#include <algorithm>
#include <cmath>

#include "compiler/support/text.hpp"

namespace warren {

/// Yields statements without their comments, and with continued lines joined.
class Statements {
 public:
  explicit Statements(std::string_view text) : text_(text) {}

  bool atEnd() const { return text_.empty(); }

  /// The number, from 1, of the line on which the latest statement ends.
  size_t line() const { return line_; }

  /// May be empty. It is valid until the next call.
  std::string_view next() {
    std::string_view part = nextLine();
    if (!part.ends_with('\\')) return part;
    joined_.clear();
    for (; part.ends_with('\\'); part = nextLine())
      joined_.append(part.substr(0, part.size() - 1)) += ' ';
    return joined_ += part;
  }

 private:
  std::string_view nextLine() {
    ++line_;
    const std::string_view line = trimmed(takeLine(text_));
    // Names may hold a hash, as in "Material #25" from 3ds Max, so there one before a digit stays.
    const bool hasNames =
        !line.empty() && std::string_view("ogumn").find(line[0]) != std::string_view::npos;
    return trimmed(line.substr(0, hasNames ? commentAfterName(line) : line.find('#')));
  }

  static size_t commentAfterName(std::string_view line) {
    for (size_t at = line.find('#'); at != std::string_view::npos; at = line.find('#', at + 1))
      if (isBlank(line[at - 1]) && (at + 1 == line.size() || !isDigit(line[at + 1]))) return at;
    return std::string_view::npos;
  }

  static bool isDigit(char c) { return '0' <= c && c <= '9'; }

  std::string_view text_;
  std::string joined_;
  size_t line_ = 0;
};

/// A finite number with a decimal point or, as some locales export it, a decimal comma.
inline std::optional<double> toReal(std::string_view word) {
  std::optional<double> value = toNumber<double>(word);
  if (!value) {
    std::string mended(word);
    std::ranges::replace(mended, ',', '.');
    value = toNumber<double>(mended);
  }
  return value && std::isfinite(*value) ? value : std::nullopt;
}

}  // namespace warren
