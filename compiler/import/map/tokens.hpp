// The words of a .map, and of a shader script.
#pragma once

#include <string>
#include <string_view>

#include "compiler/support/input_error.hpp"

namespace warren::map {

/// The caller says what it expects, since a texture's name may hold brackets and braces. Blanks and
/// comments are passed over. Whatever finds something else throws an InputError.
class Tokens {
 public:
  explicit Tokens(std::string_view text);

  /// The number, from 1, of the line on which the next token starts.
  size_t line() const { return line_; }
  bool atEnd() const { return text_.empty(); }
  bool nextIs(char symbol) const { return text_.starts_with(symbol); }

  /// Takes the symbol if it is next.
  bool accept(char symbol);
  void expect(char symbol);

  /// Takes a finite number.
  double number();
  /// As number(), but what an editor writes for a NaN or an infinity gives 0.
  double numberOrZero();
  /// Takes a word of a script, which ends before a brace or a comment too. It is empty at a brace.
  std::string bareWord();
  /// Takes the text between quotes, or else up to the next blank.
  std::string word();

  /// The error for finding the next token in place of `expected`.
  InputError unexpected(std::string_view expected) const;

 private:
  std::string quoted();
  /// Drops that many bytes, and the blanks and comments after them.
  void advance(size_t count);
  void drop(size_t count);

  std::string_view text_;
  size_t line_ = 1;
};

}  // namespace warren::map
