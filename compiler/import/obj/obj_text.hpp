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

  /// The statement may be empty. It is valid until the next call.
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
    size_t hash = line.find('#');
    while (hash != std::string_view::npos && !startsComment(line, hash))
      hash = line.find('#', hash + 1);
    return trimmed(line.substr(0, hash));
  }

  /// 3ds Max names materials "Material #25", others go by a colour such as "#ff8800", and
  /// Microsoft's C library writes NaN as "1.#IND".
  static bool startsComment(std::string_view line, size_t hash) {
    if (hash == 0) return true;
    const bool holdsName = std::string_view("ogumn").find(line[0]) != std::string_view::npos;
    if (!holdsName) return line[hash - 1] != '.';
    const std::string_view rest = line.substr(hash + 1);
    const bool isColour = rest.size() >= 6 && rest.find_first_not_of("0123456789abcdefABCDEF") >= 6;
    return isBlank(line[hash - 1]) && !isColour && !toNumber<int>(rest.substr(0, 1));
  }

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
