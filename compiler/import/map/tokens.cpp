#include "compiler/import/map/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "compiler/support/text.hpp"

namespace warren::map {
namespace {

template <class Test>
size_t lengthUntil(std::string_view text, Test isEnd) {
  return size_t(std::ranges::find_if(text, isEnd) - text.begin());
}

bool isLineEnd(char c) { return c == '\n' || c == '\r'; }

/// A backslash escapes a quote, unless the line ends there, as it does in "C:\wads\".
bool startsWithEscapedQuote(std::string_view text) {
  if (!text.starts_with("\\\"")) return false;
  text.remove_prefix(std::min(text.find_first_not_of(" \t", 2), text.size()));
  return !text.empty() && !isLineEnd(text[0]) && !text.starts_with("//");
}

}  // namespace

Tokens::Tokens(std::string_view text) : text_(text) { advance(0); }

bool Tokens::accept(char symbol) {
  if (!nextIs(symbol)) return false;
  advance(1);
  return true;
}

void Tokens::expect(char symbol) {
  if (!accept(symbol)) throw unexpected(fmt::format("\"{}\"", symbol));
}

double Tokens::number() {
  const size_t length = lengthUntil(
      text_, [](char c) { return isBlank(c) || c == ')' || c == ']' || c == '}' || c == '/'; });
  const std::optional<double> value = toNumber<double>(text_.substr(0, length));
  if (!value || !std::isfinite(*value)) throw unexpected("a finite number");
  advance(length);
  return *value;
}

double Tokens::numberOrZero() {
  // Windows spells them as in 1.#IND and nan(ind).
  const std::string_view start = text_.substr(nextIs('-') ? 1 : 0, 3);
  const bool isWord = !start.empty() && start[0] > '9';
  const bool isFinite =
      isWord ? !matchesPattern("nan", start) && !matchesPattern("inf", start) : start != "1.#";
  if (isFinite) return number();
  advance(lengthUntil(text_, [](char c) { return isBlank(c) || c == ']'; }));
  return 0;
}

std::string Tokens::bareWord() {
  if (nextIs('"')) return quoted();
  std::string_view word = text_.substr(
      0, lengthUntil(text_, [](char c) { return isBlank(c) || c == '{' || c == '}'; }));
  word = word.substr(0, word.find("//"));
  advance(word.size());
  return std::string(word);
}

std::string Tokens::word() {
  if (nextIs('"')) return quoted();
  if (atEnd()) throw unexpected("a name");
  std::string word(text_.substr(0, lengthUntil(text_, isBlank)));
  advance(word.size());
  return word;
}

InputError Tokens::unexpected(std::string_view expected) const {
  if (atEnd()) return truncatedFile(fmt::format("{} is missing", expected));
  constexpr size_t kMostShown = 40;
  return InputError("expected {} and found {:?}", expected,
                    validUtf8(text_.substr(0, std::min(lengthUntil(text_, isBlank), kMostShown))));
}

std::string Tokens::quoted() {
  std::string contents;
  size_t at = 1;
  for (; at < text_.size() && text_[at] != '"'; ++at) {
    const std::string_view rest = text_.substr(at);
    if (rest.starts_with("\r\n") || startsWithEscapedQuote(rest)) ++at;
    contents += isLineEnd(text_[at]) ? '\n' : text_[at];
  }
  if (at == text_.size()) throw truncatedFile("a closing quote is missing");
  // A value may run over several lines. But if a word follows its last quote, that opens a key.
  const bool opensWord =
      at + 1 < text_.size() && (std::isalnum(uint8_t(text_[at + 1])) != 0 || text_[at + 1] == '_');
  if (opensWord && contents.find('\n') != std::string::npos)
    throw InputError("a closing quote is missing");
  advance(at + 1);
  return contents;
}

void Tokens::advance(size_t count) {
  // Nearly every number and symbol is followed by one space, and then by the next.
  auto startsToken = [](char c) { return !isBlank(c) && c != '/' && c != ';'; };
  if (count + 1 < text_.size() && text_[0] != '"' && text_[count] == ' ' &&
      startsToken(text_[count + 1]))
    return text_.remove_prefix(count + 1);
  do {
    drop(count);
    if (text_.starts_with("//") || text_.starts_with(';'))  // QuArK uses the semicolon.
      count = lengthUntil(text_, isLineEnd);
    else if (text_.starts_with("/*"))
      count = std::min(text_.find("*/", 2), text_.size() - 2) + 2;
    else
      count = lengthUntil(text_, [](char c) { return !isBlank(c); });
  } while (count > 0);
}

void Tokens::drop(size_t count) {
  for (size_t i = 0; i < count; ++i)
    if (isLineEnd(text_[i]) && !text_.substr(i).starts_with("\r\n")) ++line_;
  text_.remove_prefix(count);
}

}  // namespace warren::map
