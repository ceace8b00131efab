#include "compiler/cli/depfile.hpp"

#include <set>

#include "compiler/support/input_error.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

/// Make reads these as an assignment, a recipe and an order-only input, and would never run the
/// rule again. Ninja does not know Make's escapes for them.
constexpr std::string_view kMakeOperators = "=;|";

std::string spelledForMake(const std::filesystem::path& path) {
  std::string text;
  size_t backslashes = 0;
  for (const char8_t unit : path.generic_u8string()) {
    const auto c = char(unit);
    if ((isBlank(c) && c != ' ') || kMakeOperators.find(c) != std::string_view::npos)
      throw InputError("{}: a depfile cannot name a path with {:?} in it; rename it",
                       pathToUtf8(path), c);
    // Backslashes stand for themselves, except before a character that needs one.
    if (c == ' ' || c == '#' || c == ':') text.append(backslashes + 1, '\\');
    if (c == '$') text += '$';
    backslashes = c == '\\' ? backslashes + 1 : 0;
    text += c;
  }
  return text;
}

/// To name a missing file would make every build run the rule. The nearest folder that exists
/// stands in for it, since a folder's time changes when something is added to it.
std::filesystem::path fileToWatch(std::filesystem::path input) {
  std::error_code ignored;
  while (input.has_relative_path() && !std::filesystem::exists(input, ignored))
    input = input.parent_path();
  return input.empty() ? "." : input;
}

}  // namespace

std::string depfileText(const std::filesystem::path& target,
                        std::span<const std::filesystem::path> inputs) {
  std::set<std::string> names;
  for (const auto& input : inputs) names.insert(spelledForMake(fileToWatch(input)));
  std::string text = spelledForMake(target) + ':';
  for (const std::string& name : names) text += " \\\n  " + name;
  text += '\n';
  // An empty rule for each input keeps Make going when that file is later deleted.
  for (const std::string& name : names) text += name + ":\n";
  return text;
}

}  // namespace warren
