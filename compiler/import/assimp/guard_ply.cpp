// Assimp invents the elements that a PLY's header promises and its body lacks, and loses its place
// at elements that it does not know. So it is given the vertices and faces alone, counted.
#include <algorithm>
#include <vector>

#include "compiler/import/assimp/guards.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

/// Sizes are in bytes. Only a list has a count.
struct PlyProperty {
  size_t countSize = 0, valueSize = 0;
};

struct PlyElement {
  std::string_view name;
  uint64_t count = 0;
  std::vector<PlyProperty> properties{};
  std::string propertyLines{};
};

struct PlyHeader {
  std::string_view format;
  std::vector<PlyElement> elements;
};

size_t sizeOfType(std::string_view type) {
  if (type.ends_with("char") || type.ends_with("int8")) return 1;
  if (type.ends_with("short") || type.ends_with("16")) return 2;
  if (type.ends_with("int") || type == "float" || type.ends_with("32")) return 4;
  if (type == "double" || type == "float64") return 8;
  throw InputError("its header has the unknown type \"{}\"; export it again", type);
}

/// Removes the header from `bytes`.
PlyHeader takeHeader(std::string_view& bytes) {
  // A binary body may start with the byte of a line end, so only the header's own kind counts.
  const bool endsLinesWithCr = bytes.starts_with("ply\r") && !bytes.starts_with("ply\r\n");
  PlyHeader header;
  while (true) {
    const size_t end = bytes.find(endsLinesWithCr ? '\r' : '\n');
    if (end == std::string_view::npos) throw truncatedFile("\"end_header\" is missing");
    const std::string_view line = trimmed(bytes.substr(0, end));
    bytes.remove_prefix(end + 1);

    std::string_view rest = line;
    const std::string_view keyword = takeWord(rest);
    const std::string_view first = takeWord(rest);
    if (keyword == "end_header") return header;
    if (keyword == "format") {
      header.format = first;
    } else if (keyword == "element") {
      const auto count = toNumber<uint32_t>(takeWord(rest));
      if (!count) throw InputError("its header has no count for \"{}\"; export it again", first);
      header.elements.push_back({first, *count});
    } else if (keyword == "property" && !header.elements.empty()) {
      PlyElement& element = header.elements.back();
      const bool isList = first == "list";
      const size_t countSize = isList ? sizeOfType(takeWord(rest)) : 0;
      element.properties.push_back({countSize, sizeOfType(isList ? takeWord(rest) : first)});
      element.propertyLines.append(line) += '\n';
    }
  }
}

InputError endsEarly(const PlyElement& element, uint64_t found) {
  return truncatedFile(
      fmt::format("it has {} of its {} \"{}\" elements", found, element.count, element.name));
}

/// Moves the element's records from `body` to `records`, one to a line.
void takeText(const PlyElement& element, std::string_view& body, std::string& records) {
  for (uint64_t i = 0; i < element.count; ++i) {
    auto takeValue = [&] {
      const std::string_view word = takeWord(body);
      if (word.empty()) throw endsEarly(element, i);
      records.append(word) += ' ';
      return word;
    };
    for (const PlyProperty& property : element.properties) {
      const auto count = property.countSize == 0 ? 1 : toNumber<uint32_t>(takeValue());
      if (!count)
        throw InputError("\"{}\" element {} has a damaged list; export it again", element.name, i);
      for (uint32_t k = 0; k < *count; ++k) takeValue();
    }
    records.back() = '\n';
  }
}

/// Moves the element's records from `body` to `records`, each after `padding`.
void takeBinary(const PlyElement& element, bool isBigEndian, std::string_view padding,
                std::string_view& body, std::string& records) {
  for (uint64_t i = 0; i < element.count; ++i) {
    records += padding;
    for (const auto [countSize, valueSize] : element.properties) {
      if (body.size() < countSize) throw endsEarly(element, i);
      uint64_t count = countSize == 0 ? 1 : 0;
      for (size_t k = 0; k < countSize; ++k)
        count = count << 8 | uint8_t(body[isBigEndian ? k : countSize - 1 - k]);
      if (count > (body.size() - countSize) / valueSize) throw endsEarly(element, i);
      records += body.substr(0, countSize + count * valueSize);
      body.remove_prefix(countSize + count * valueSize);
    }
  }
}

}  // namespace

void guardPly(MeshFile& file) {
  if (!file.bytes.starts_with("ply")) file.bytes = decodeText(std::move(file.bytes));
  std::string_view body = file.bytes;
  if (lowerCase(body.substr(0, 3)) != "ply")
    throw InputError("it does not start as a PLY does; check its extension");
  const PlyHeader header = takeHeader(body);
  const bool isText = header.format == "ascii";

  struct {
    std::string declaration, records;
  } vertices, faces, others;
  for (const PlyElement& element : header.elements) {
    if (element.count == 0 || element.properties.empty()) continue;
    const bool isVertex = element.name == "vertex";
    const bool isFace = element.name == "face" || element.name == "tristrips";
    auto& [declaration, records] = isVertex ? vertices : isFace ? faces : others;
    if (!declaration.empty() && (isVertex || isFace))
      throw InputError("it has two lists of vertices or of faces; export it as one mesh");
    // Assimp would take a first byte of 10 or 13 for part of the header's last line end.
    const bool isPadded = isVertex && !isText;
    declaration = fmt::format("element {} {}\n{}{}", element.name, element.count,
                              isPadded ? "property uchar padding\n" : "", element.propertyLines);
    if (isText)
      takeText(element, body, records);
    else
      takeBinary(element, header.format == "binary_big_endian", isPadded ? "-" : "", body, records);
  }
  if (vertices.records.empty() || faces.records.empty())
    throw InputError("it has no faces; export a mesh, not a point cloud");
  file.bytes =
      fmt::format("ply\nformat {} 1.0\n{}{}end_header\n{}{}", header.format, vertices.declaration,
                  faces.declaration, vertices.records, faces.records);
}

}  // namespace warren
