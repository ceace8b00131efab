#include "compiler/stages/file/property_writer.hpp"

namespace warren {

format::Slice appendText(std::vector<char>& text, std::string_view added) {
  const format::Slice slice{uint32_t(text.size()), uint32_t(added.size())};
  text.insert(text.end(), added.begin(), added.end());
  text.push_back('\0');
  return slice;
}

format::Slice PropertyWriter::add(const Properties& own,
                                  const std::vector<SharedProperties>& shared) {
  const auto [run, isNewRun] = runs_.try_emplace({own, shared});
  if (!isNewRun) return run->second;

  RecordsByKey merged = addTextOf(own);
  for (const SharedProperties& properties : shared) {
    if (!properties) continue;
    const auto [stored, isNewText] = sharedRecords_.try_emplace(properties);
    if (isNewText) stored->second = addTextOf(*properties);
    merged.insert(stored->second.begin(), stored->second.end());
  }
  run->second = {uint32_t(records_.size()), uint32_t(merged.size())};
  for (const auto& [key, record] : merged) records_.push_back(record);
  return run->second;
}

PropertyWriter::RecordsByKey PropertyWriter::addTextOf(const Properties& properties) {
  RecordsByKey records;
  for (const auto& [key, value] : properties)
    records[key] = {appendText(text_, key), appendText(text_, value)};
  return records;
}

}  // namespace warren
