// Finding which of many patterns match a name, without trying them all.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace warren {

/// A name that matches a pattern holds each run of plain characters in it. So a pattern is filed
/// under the one of its runs that the fewest patterns have, and only those that are filed under
/// some stretch of a name are tried.
class PatternIndex {
 public:
  /// The patterns are as for matchesPattern(), and their text must outlive the index.
  explicit PatternIndex(std::vector<std::string_view> patterns = {});

  /// Returns the places of the patterns that match, in rising order.
  std::vector<uint32_t> find(std::string_view name) const;

 private:
  std::vector<std::string_view> patterns_;
  /// The runs are in lower case. A pattern of wildcards alone has an empty one.
  std::unordered_map<std::string, std::vector<uint32_t>> byRun_;
  std::set<size_t> runLengths_;
};

}  // namespace warren
