// Storing custom properties, each set and each shared text once.
#pragma once

#include <string_view>
#include <utility>

#include "formats/records.hpp"
#include "warren/compiler/scene.hpp"

namespace warren {

/// Appends a string and a NUL to a level's text, and says where the string went.
format::Slice appendText(std::vector<char>& text, std::string_view added);

class PropertyWriter {
 public:
  /// It appends to these two sections, which must outlive it.
  PropertyWriter(std::vector<char>& text, std::vector<format::Property>& records)
      : text_(text), records_(records) {}

  /// Returns the run of records that holds all these properties, sorted by key. Where a key repeats
  /// the first counts. Equal arguments get the same run.
  format::Slice add(const Properties& own, const std::vector<SharedProperties>& shared = {});

 private:
  /// The keys point into the properties that the records were made of.
  using RecordsByKey = std::map<std::string_view, format::Property>;

  RecordsByKey addTextOf(const Properties& properties);

  std::vector<char>& text_;
  std::vector<format::Property>& records_;
  std::map<std::pair<Properties, std::vector<SharedProperties>>, format::Slice> runs_;
  std::map<SharedProperties, RecordsByKey> sharedRecords_;
};

}  // namespace warren
