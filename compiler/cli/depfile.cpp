#include "compiler/cli/depfile.hpp"

#include "compiler/support/input_error.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

std::string escaped(const std::filesystem::path& path) {
  std::string text;
  size_t backslashes = 0;
  for (const char8_t unit : path.generic_u8string()) {
    const auto c = char(unit);
    if (isBlank(c) && c != ' ')
      throw InputError("{}: a depfile cannot name a file with a control character; rename it",
                       pathToUtf8(path));
    // Backslashes stand for themselves, except before a character that needs one.
    if (c == ' ' || c == '#' || c == ':') text.append(backslashes + 1, '\\');
    if (c == '$') text += '$';
    backslashes = c == '\\' ? backslashes + 1 : 0;
    text += c;
  }
  return text;
}

}  // namespace

std::string depfileText(const std::filesystem::path& target,
                        std::span<const std::filesystem::path> inputs) {
  std::string text = escaped(target) + ':';
  for (const auto& input : inputs) text += " \\\n  " + escaped(input);
  text += '\n';
  // An empty rule for each input keeps Make going when that file is later deleted.
  for (const auto& input : inputs) text += escaped(input) + ":\n";
  return text;
}

}  // namespace warren
