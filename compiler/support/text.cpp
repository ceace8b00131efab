#include "compiler/support/text.hpp"

#include <fast_float/fast_float.h>
#include <utf8.h>

#include <algorithm>
#include <fstream>
#include <numeric>
#include <vector>

#include "compiler/support/input_error.hpp"

namespace warren {
namespace {

char lowerLetter(char c) { return 'A' <= c && c <= 'Z' ? char(c - 'A' + 'a') : c; }

size_t afterCharacter(std::string_view text, size_t at) {
  do ++at;
  while (at < text.size() && (text[at] & 0xc0) == 0x80);
  return at;
}

size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t i = 0; i < b.size(); ++i) {
      const size_t replaced = diagonal + (lowerLetter(letter) == lowerLetter(b[i]) ? 0 : 1);
      diagonal = row[i + 1];
      row[i + 1] = std::min({replaced, row[i] + 1, row[i + 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string zeroBytes(uint64_t size) {
  std::string bytes;
  if (size > bytes.max_size()) throw std::bad_alloc();
  bytes.resize(size_t(size));
  return bytes;
}

std::string readBytes(const std::filesystem::path& path) {
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  if (error) throw InputError("cannot be read: {}", error.message());
  std::string bytes = zeroBytes(size);
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::streamsize(size)))
    throw InputError("cannot be read; check its permissions");
  return bytes;
}

std::string decodeText(std::string bytes) {
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  const bool isBigEndian = bytes.starts_with("\xfe\xff");
  if (!isBigEndian && !bytes.starts_with("\xff\xfe")) return bytes;

  std::u16string units;
  for (size_t i = 2; i + 1 < bytes.size(); i += 2)
    units += char16_t(uint8_t(bytes[i + isBigEndian]) | uint8_t(bytes[i + !isBigEndian]) << 8);
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    throw InputError("it is not valid UTF-16; save it as UTF-8");
  }
}

void checkIsText(std::string_view text) {
  if (trimmed(text).find('\0') != std::string_view::npos)
    throw InputError("it is not text, or is UTF-16 with no byte order mark; save it as UTF-8");
}

std::string validUtf8(std::string_view text) {
  // The library throws where the text ends inside a character, so it is given one more.
  std::string valid = utf8::replace_invalid(std::string(text) + ' ');
  valid.pop_back();
  return valid;
}

std::string printable(std::string_view text) {
  const std::string valid = validUtf8(text);
  std::string safe;
  for (size_t at = 0; at < valid.size(); ++at) {
    const auto byte = uint8_t(valid[at]);
    if (byte < 0x20 || byte == 0x7f)
      safe += fmt::format("\\x{:02x}", byte);
    else if (byte == 0xc2 && uint8_t(valid[at + 1]) < 0xa0)  // U+0080 to U+009F
      safe += fmt::format("\\u{:04x}", uint8_t(valid[++at]));
    else
      safe += valid[at];
  }
  return safe;
}

std::string pathToUtf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::filesystem::path pathFromUtf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

std::string extensionOf(const std::filesystem::path& path) {
  return lowerCase(pathToUtf8(path.extension()));
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = lowerLetter(c);
  return lower;
}

bool matchesPattern(std::string_view pattern, std::string_view name) {
  // Only the latest star ever needs to take more, so no deeper backtracking is kept.
  std::optional<size_t> afterStar;
  size_t starEnd = 0;
  size_t next = 0;
  for (size_t at = 0; at < name.size();) {
    const bool hasNext = next < pattern.size();
    if (hasNext && pattern[next] == '*') {
      afterStar = ++next;
      starEnd = at;
    } else if (hasNext && pattern[next] == '?') {
      ++next;
      at = afterCharacter(name, at);
    } else if (hasNext && lowerLetter(pattern[next]) == lowerLetter(name[at])) {
      ++next;
      ++at;
    } else if (afterStar) {
      next = *afterStar;
      at = starEnd = afterCharacter(name, starEnd);
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', next) == std::string_view::npos;
}

std::string_view nearestWord(std::string_view word, std::span<const std::string_view> choices) {
  return std::ranges::min(choices, {},
                          [&](std::string_view choice) { return editDistance(word, choice); });
}

double shortest(float value) { return toNumber<double>(fmt::to_string(value)).value_or(value); }

// libc++ has no std::from_chars() for a double.
template <>
std::optional<double> toNumber<double>(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  double value = 0;
  const char* end = word.data() + word.size();
  const auto [stop, error] = fast_float::from_chars(word.data(), end, value);
  return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace warren
