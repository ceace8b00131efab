// Assimp turns FBX's connections into a tree by recursion, wherever they lead.
#include <algorithm>

#include "compiler/import/guards.hpp"
#include "compiler/import/node_graph.hpp"
#include "compiler/import/source.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

class BinaryFbx {
 public:
  explicit BinaryFbx(std::string_view bytes)
      : bytes_(bytes),
        wordSize_(littleEndianAt(bytes, kVersionAt, 4) >= kFirstWideVersion ? 8 : 4) {
    readRecords(kVersionAt + 4, bytes.size(), 0);
  }

  const NodeGraph& graph() const { return graph_; }

 private:
  static constexpr uint64_t kVersionAt = 23, kFirstWideVersion = 7500;

  /// A record is its end, its count and size of values, its name, the values, and more records.
  void readRecords(uint64_t at, uint64_t limit, uint32_t depth) {
    if (depth > kMaxNodeDepth) throw InputError("its records are nested too deeply");
    while (at < limit) {
      const uint64_t end = littleEndianAt(bytes_, at, wordSize_);
      if (end == 0) return;
      if (end > bytes_.size()) throw truncatedFile("it ends inside a record");
      const uint64_t valuesSize = littleEndianAt(bytes_, at + 2 * wordSize_, wordSize_);
      const uint64_t nameSize = littleEndianAt(bytes_, at + 3 * wordSize_, 1);
      const uint64_t nameAt = at + 3 * wordSize_ + 1;
      const uint64_t valuesAt = nameAt + nameSize;
      if (end > limit || valuesAt > end || valuesSize > end - valuesAt)
        throw InputError("the record at byte {} is damaged; export it again", at);
      if (bytes_.substr(nameAt, nameSize) == "C")
        readConnection(bytes_.substr(valuesAt, valuesSize));
      readRecords(valuesAt + valuesSize, end, depth + 1);
      at = end;
    }
    if (depth == 0) throw truncatedFile("its closing record is missing");
  }

  /// Each value starts with a letter for its type: here the string "OO" and two 64-bit numbers.
  void readConnection(std::string_view values) {
    constexpr std::string_view kBetweenObjects("S\2\0\0\0OO", 7);
    constexpr size_t kChildAt = kBetweenObjects.size() + 1, kParentAt = kChildAt + 9;
    if (values.starts_with(kBetweenObjects))
      graph_.addChild(littleEndianAt(values, kParentAt, 8), littleEndianAt(values, kChildAt, 8));
  }

  std::string_view bytes_;
  size_t wordSize_;
  NodeGraph graph_;
};

/// Removes the next of FBX's text tokens from `text`: a brace, a string or a word.
std::string_view takeToken(std::string_view& text) {
  while (!text.empty() && (isBlank(text[0]) || text[0] == ',' || text[0] == ';')) {
    if (text[0] == ';')
      takeLine(text);
    else
      text.remove_prefix(1);
  }
  const bool isString = text.starts_with('"');
  const size_t end = isString ? std::min(text.find('"', 1), text.size()) + 1
                              : std::max(text.find_first_of(" \t\r\n,;\"{}"), size_t{1});
  const std::string_view token = text.substr(0, end);
  text.remove_prefix(token.size());
  return token;
}

NodeGraph graphOfText(std::string_view text) {
  NodeGraph graph;
  int64_t depth = 0;
  bool hasConnections = false;
  while (!text.empty()) {
    const std::string_view token = takeToken(text);
    if (token == "{" && ++depth > kMaxNodeDepth)
      throw InputError("its records are nested too deeply");
    if (token == "}") --depth;
    if (token == "Connections:") hasConnections = true;
    if (token != "\"OO\"") continue;
    const auto child = toNumber<int64_t>(takeToken(text));
    const auto parent = toNumber<int64_t>(takeToken(text));
    if (child && parent) graph.addChild(uint64_t(*parent), uint64_t(*child));
  }
  if (depth > 0) throw truncatedFile("a closing brace is missing");
  if (!hasConnections) throw truncatedFile("its Connections are missing");
  return graph;
}

}  // namespace

void guardFbx(std::string& bytes) {
  if (bytes.starts_with("Kaydara FBX Binary")) return BinaryFbx(bytes).graph().check();
  bytes = decodeText(std::move(bytes));
  graphOfText(bytes).check();
}

}  // namespace warren
