#include "compiler/import/assimp/ifc_entities.hpp"

#include <algorithm>

#include "compiler/support/text.hpp"

namespace warren::ifc {
namespace {

void addStatement(std::string_view statement, Contents& contents) {
  const size_t bracket = statement.find('(');
  if (bracket == std::string_view::npos) return;
  const std::string_view head = trimmed(statement.substr(0, bracket));
  const std::string_view arguments = statement.substr(bracket + 1);
  if (head == "FILE_SCHEMA") {
    const std::string_view name = arguments.substr(arguments.find('\'') + 1);
    contents.schema = name.substr(0, name.find('\''));
  }
  const size_t equals = head.find('=');
  if (!head.starts_with('#') || equals == std::string_view::npos) return;
  if (const auto number = toNumber<uint64_t>(trimmed(head.substr(1, equals - 1))))
    contents.entities[*number] = {trimmed(head.substr(equals + 1)), arguments};
}

}  // namespace

std::string_view Entity::argument(size_t index) const {
  size_t start = 0;
  int64_t depth = 0;
  bool isInString = false;
  for (size_t at = 0; at < arguments.size(); ++at) {
    const char c = arguments[at];
    if (c == '\'') isInString = !isInString;
    if (isInString) continue;
    if (depth == 0 && (c == ',' || c == ')')) {
      if (index-- == 0) return trimmed(arguments.substr(start, at - start));
      start = at + 1;
    }
    if (c == '(') ++depth;
    if (c == ')') --depth;
  }
  return {};
}

std::string_view Entity::text(size_t index) const {
  const std::string_view quoted = argument(index);
  return quoted.size() >= 2 && quoted[0] == '\'' ? quoted.substr(1, quoted.size() - 2) : "";
}

Contents parse(std::string& text) {
  Contents contents;
  bool isInString = false;
  size_t start = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\'') isInString = !isInString;
    if (isInString) continue;
    if (text[at] == '/' && text[at + 1] == '*') {
      const size_t end = std::min(text.find("*/", at + 2), text.size() - 2) + 2;
      std::fill_n(&text[at], end - at, ' ');
    } else if (text[at] == ';') {
      addStatement(std::string_view(text).substr(start, at - start), contents);
      start = at + 1;
    }
  }
  return contents;
}

std::vector<uint64_t> referencesIn(std::string_view arguments) {
  std::vector<uint64_t> numbers;
  bool isInString = false;
  for (size_t at = 0; at < arguments.size(); ++at) {
    if (arguments[at] == '\'') isInString = !isInString;
    if (!isInString && arguments[at] == '#')
      std::from_chars(arguments.data() + at + 1, arguments.data() + arguments.size(),
                      numbers.emplace_back());
  }
  return numbers;
}

}  // namespace warren::ifc
