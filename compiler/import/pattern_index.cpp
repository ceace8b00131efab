#include "compiler/import/pattern_index.hpp"

#include <algorithm>
#include <utility>

#include "compiler/support/text.hpp"

namespace warren {
namespace {

/// Returns what lies between a pattern's wildcards, in lower case. There is one run at least.
std::vector<std::string> plainRunsOf(std::string_view pattern) {
  std::vector<std::string> runs;
  for (size_t start = 0; start < pattern.size();) {
    const size_t end = std::min(pattern.find_first_of("*?", start), pattern.size());
    if (end > start) runs.push_back(lowerCase(pattern.substr(start, end - start)));
    start = end + 1;
  }
  if (runs.empty()) runs.emplace_back();
  return runs;
}

}  // namespace

PatternIndex::PatternIndex(std::vector<std::string_view> patterns)
    : patterns_(std::move(patterns)) {
  std::unordered_map<std::string, uint32_t> uses;
  for (const std::string_view pattern : patterns_)
    for (const std::string& run : plainRunsOf(pattern)) ++uses[run];
  for (uint32_t place = 0; place < patterns_.size(); ++place) {
    const std::string rarest = std::ranges::min(plainRunsOf(patterns_[place]), {},
                                                [&](const std::string& run) { return uses[run]; });
    byRun_[rarest].push_back(place);
    runLengths_.insert(rarest.size());
  }
}

std::vector<uint32_t> PatternIndex::find(std::string_view name) const {
  const std::string lower = lowerCase(name);
  std::set<const std::vector<uint32_t>*> lists;
  std::string stretch;
  for (const size_t length : runLengths_) {
    for (size_t start = 0; start + length <= lower.size(); ++start) {
      if (const auto entry = byRun_.find(stretch.assign(lower, start, length));
          entry != byRun_.end())
        lists.insert(&entry->second);
      if (length == 0) break;
    }
  }
  std::vector<uint32_t> places;
  for (const std::vector<uint32_t>* list : lists)
    for (const uint32_t place : *list)
      if (matchesPattern(patterns_[place], name)) places.push_back(place);
  std::ranges::sort(places);
  return places;
}

}  // namespace warren
