// Text from the user's files. Nothing here depends on the locale.
#pragma once

#include <charconv>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace warren {

/// Throws std::bad_alloc if there is no room, also where size_t cannot hold the size.
std::string zeroBytes(uint64_t size);

/// A file's bytes. Throws an InputError that gives the cause but not the path.
std::string readBytes(const std::filesystem::path& path);

/// A text file's contents as UTF-8, going by its byte order mark. Throws an InputError.
std::string decodeText(std::string bytes);

/// Throws an InputError if decoded text has a zero byte anywhere but in its padding.
void checkIsText(std::string_view text);

/// The text, with U+FFFD in place of whatever is not UTF-8.
std::string validUtf8(std::string_view text);

/// Valid UTF-8 with control characters spelled out, so that no name can drive a terminal.
std::string printable(std::string_view text);

std::string pathToUtf8(const std::filesystem::path& path);
std::filesystem::path pathFromUtf8(std::string_view text);

/// The extension is in lower case, and has its dot.
std::string extensionOf(const std::filesystem::path& path);

/// Changes ASCII letters only.
std::string lowerCase(std::string_view text);

/// Whether `pattern` matches all of `name`, as a Rule's patterns do. Both are UTF-8.
bool matchesPattern(std::string_view pattern, std::string_view name);

/// The choice that takes the fewest edits to reach from `word`. There must be at least one.
std::string_view nearestWord(std::string_view word, std::span<const std::string_view> choices);

/// The shortest decimal that rounds to `value`, so that 0.1 is not written as 0.10000000149.
double shortest(float value);

/// Whether `c` is a space or an ASCII control character.
constexpr bool isBlank(char c) { return static_cast<unsigned char>(c) <= ' '; }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
  while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
  return text;
}

/// Removes the first word from `text` and returns it. It is empty once no word is left.
constexpr std::string_view takeWord(std::string_view& text) {
  size_t start = 0;
  while (start < text.size() && isBlank(text[start])) ++start;
  size_t end = start;
  while (end < text.size() && !isBlank(text[end])) ++end;
  const std::string_view word = text.substr(start, end - start);
  text.remove_prefix(end);
  return word;
}

/// Removes the first line from `text` and returns it without its LF, CR or CRLF.
constexpr std::string_view takeLine(std::string_view& text) {
  size_t end = 0;
  while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(end);
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

/// The number that all of `word` spells, if T can hold it.
template <class T>
std::optional<T> toNumber(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  T value{};
  const char* end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, value);
  return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

/// The number may be infinite, or NaN.
template <>
std::optional<double> toNumber<double>(std::string_view word);

}  // namespace warren
