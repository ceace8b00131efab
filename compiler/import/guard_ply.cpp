// Assimp invents the elements that a PLY's header promises and its body lacks.
#include <algorithm>
#include <array>

#include "compiler/import/guards.hpp"
#include "compiler/import/source.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

/// Sizes are in bytes. Only a list has a count.
struct Property {
  size_t countSize = 0, valueSize = 0;
};

struct Element {
  std::string_view name;
  uint64_t count = 0;
  std::vector<Property> properties{};
};

struct Header {
  std::string_view format;
  std::vector<Element> elements;
  std::string text;  ///< With single spaces and plain line ends.
};

size_t sizeOfType(std::string_view type) {
  if (type.ends_with("char") || type.ends_with("int8")) return 1;
  if (type.ends_with("short") || type.ends_with("16")) return 2;
  if (type.ends_with("int") || type == "float" || type.ends_with("32")) return 4;
  if (type == "double" || type == "float64") return 8;
  throw InputError("its header has the unknown type \"{}\"; export it again", type);
}

/// Removes the header from `bytes`.
Header takeHeader(std::string_view& bytes) {
  // A binary body may start with the byte of a line end, so only the header's own kind counts.
  const bool endsLinesWithCr = bytes.starts_with("ply\r") && !bytes.starts_with("ply\r\n");
  Header header;
  while (true) {
    const size_t end = bytes.find(endsLinesWithCr ? '\r' : '\n');
    if (end == std::string_view::npos) throw truncatedFile("\"end_header\" is missing");
    std::string_view line = trimmed(bytes.substr(0, end));
    bytes.remove_prefix(end + 1);
    if (line.empty() || line.starts_with("comment") || line.starts_with("obj_info")) continue;
    header.text.append(line) += '\n';

    const std::string_view keyword = takeWord(line);
    const std::string_view first = takeWord(line);
    if (keyword == "end_header") return header;
    if (keyword == "format") header.format = first;
    if (keyword == "element") {
      const auto count = toNumber<uint32_t>(takeWord(line));
      if (!count) throw InputError("its header has no count for \"{}\"; export it again", first);
      header.elements.push_back({first, *count});
    } else if (keyword == "property" && !header.elements.empty()) {
      const bool isList = first == "list";
      const size_t countSize = isList ? sizeOfType(takeWord(line)) : 0;
      header.elements.back().properties.push_back(
          {countSize, sizeOfType(isList ? takeWord(line) : first)});
    }
  }
}

InputError endsEarly(const Element& element, uint64_t found) {
  return truncatedFile(
      fmt::format("it has {} of its {} \"{}\" elements", found, element.count, element.name));
}

/// Appends the element to `clean`, one to a line, and removes it from `body`.
void takeText(const Element& element, std::string_view& body, std::string& clean) {
  for (uint64_t i = 0; i < element.count; ++i) {
    auto takeValue = [&] {
      const std::string_view word = takeWord(body);
      if (word.empty()) throw endsEarly(element, i);
      clean.append(word) += ' ';
      return word;
    };
    for (const Property& property : element.properties) {
      const auto count = property.countSize == 0 ? 1 : toNumber<uint32_t>(takeValue());
      if (!count)
        throw InputError("\"{}\" element {} has a damaged list; export it again", element.name, i);
      for (uint32_t k = 0; k < *count; ++k) takeValue();
    }
    clean.back() = '\n';
  }
}

void skipBinary(const Element& element, bool isBigEndian, std::string_view& body) {
  for (uint64_t i = 0; i < element.count; ++i) {
    for (const auto [countSize, valueSize] : element.properties) {
      if (body.size() < countSize) throw endsEarly(element, i);
      uint64_t count = countSize == 0 ? 1 : 0;
      for (size_t k = 0; k < countSize; ++k)
        count = count << 8 | uint8_t(body[isBigEndian ? k : countSize - 1 - k]);
      if (count > (body.size() - countSize) / valueSize) throw endsEarly(element, i);
      body.remove_prefix(countSize + count * valueSize);
    }
  }
}

}  // namespace

void guardPly(std::string& bytes) {
  if (!bytes.starts_with("ply")) bytes = decodeText(std::move(bytes));
  std::string_view body = bytes;
  if (lowerCase(body.substr(0, 3)) != "ply")
    throw InputError("it does not start as a PLY does; check its extension");
  Header header = takeHeader(body);
  const bool isText = header.format == "ascii";
  if (!isText) header.text += body;
  for (const Element& element : header.elements) {
    if (element.properties.empty() && element.count > 0)
      throw InputError("its \"{}\" elements have no properties; export it again", element.name);
    if (isText)
      takeText(element, body, header.text);
    else
      skipBinary(element, header.format == "binary_big_endian", body);
  }
  // Without faces, Assimp would join a point cloud's vertices three by three.
  if (std::ranges::none_of(header.elements, [](const Element& element) {
        return element.count > 0 && (element.name == "face" || element.name == "tristrips");
      }))
    throw InputError("it has no faces; export a mesh, not a point cloud");
  bytes = std::move(header.text);
}

}  // namespace warren
