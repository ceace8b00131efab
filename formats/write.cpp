#include <algorithm>
#include <cstring>

#include "formats/checksum.hpp"
#include "formats/container.hpp"

namespace warren::format {
namespace {

uint64_t aligned(uint64_t offset) {
  return (offset + kSectionAlignment - 1) / kSectionAlignment * kSectionAlignment;
}

}  // namespace

std::vector<std::byte> writeContainer(const Sections& sections) {
  std::vector<SectionEntry> table;
  std::vector<std::span<const std::byte>> contents;
  forEachSection(sections, [&](const char* tag, auto view) {
    table.push_back(
        {{tag[0], tag[1], tag[2], tag[3]}, SectionEntry::kRequired, 0, view.size_bytes()});
    contents.push_back(std::as_bytes(view));
  });
  uint64_t end = aligned(sizeof(Header) + table.size() * sizeof(SectionEntry));
  for (SectionEntry& entry : table) {
    entry.offset = end;
    end = aligned(end + entry.size);
  }

  std::vector<std::byte> file(end);
  const Header header{kMagic, kVersion, uint32_t(table.size()), 0, 0};
  std::memcpy(file.data(), &header, sizeof header);
  std::ranges::copy(std::as_bytes(std::span(table)), file.data() + sizeof header);
  for (size_t i = 0; i < table.size(); ++i)
    std::ranges::copy(contents[i], file.data() + table[i].offset);
  stampHeader(file);
  return file;
}

void stampHeader(std::span<std::byte> file) {
  Header header{};
  std::memcpy(&header, file.data(), sizeof header);
  header.fileSize = file.size();
  header.checksum = checksum(file.subspan(sizeof header));
  std::memcpy(file.data(), &header, sizeof header);
}

}  // namespace warren::format
