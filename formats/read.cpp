#include <algorithm>
#include <cstring>

#include "formats/checksum.hpp"
#include "formats/container.hpp"
#include "formats/validate.hpp"

namespace warren::format {
namespace {

Fault damaged(const std::string& cause) {
  return {Fault::Kind::Damaged, "the level is damaged: " + cause};
}

std::optional<Fault> checkHeader(std::span<const std::byte> file, Header& header) {
  if (file.size() < kMagic.size() || std::memcmp(file.data(), kMagic.data(), kMagic.size()) != 0)
    return Fault{Fault::Kind::NotALevel, "this is not a warren level; `warren compile` makes one"};
  if (file.size() < sizeof header) return damaged("it is truncated");
  std::memcpy(&header, file.data(), sizeof header);
  if (header.version > kVersion)
    return Fault{Fault::Kind::NewerFormat,
                 "the level has format version " + std::to_string(header.version) +
                     ", and this runtime reads up to version " + std::to_string(kVersion)};
  if (header.version == 0) return damaged("it has no format version");
  if (header.fileSize > file.size()) return damaged("it is truncated");
  if (header.fileSize < file.size() || file.size() % kSectionAlignment != 0)
    return damaged("its length is not the one it was written with");
  if (reinterpret_cast<uintptr_t>(file.data()) % alignof(double) != 0)
    return Fault{Fault::Kind::Misaligned, "the level's buffer must be aligned to 8 bytes"};
  if (header.checksum != checksum(file.subspan(sizeof header)))
    return damaged("its checksum does not match");
  if (header.sectionCount > (file.size() - sizeof header) / sizeof(SectionEntry))
    return damaged("the section table runs past the end");
  return {};
}

/// The checksum leaves out the header, so this is what catches a wrong count of sections: the
/// table must be followed by zeros, up to the first section.
bool isWholeTable(std::span<const std::byte> file, View<SectionEntry> table) {
  const size_t end = sizeof(Header) + table.size_bytes();
  uint64_t first = file.size();
  for (const SectionEntry& entry : table) first = std::min(first, entry.offset);
  return first >= end && std::ranges::all_of(file.subspan(end, first - end),
                                             [](std::byte each) { return each == std::byte{}; });
}

std::optional<Fault> bindSection(std::span<const std::byte> file, const SectionEntry& entry,
                                 Sections& sections) {
  std::string tag(entry.tag.begin(), entry.tag.end());
  std::ranges::replace_if(
      tag, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  if (entry.offset % kSectionAlignment != 0 || entry.offset > file.size() ||
      entry.size > file.size() - entry.offset)
    return damaged("section " + tag + " is out of place");

  bool known = false;
  bool whole = true;
  forEachSection(sections, [&](const char* name, auto& view) {
    if (std::memcmp(name, entry.tag.data(), entry.tag.size()) != 0) return;
    known = true;
    whole = pointAt(view, file.subspan(entry.offset, entry.size));
  });
  if (!whole) return damaged("section " + tag + " ends within a record");
  if (!known && (entry.flags & SectionEntry::kRequired) != 0)
    return Fault{Fault::Kind::NewerFormat,
                 "the level needs section " + tag + ", which this runtime does not know"};
  return {};
}

}  // namespace

std::optional<Fault> readContainer(std::span<const std::byte> file, Sections& sections) {
  Header header{};
  if (auto fault = checkHeader(file, header)) return fault;
  View<SectionEntry> table;
  pointAt(table, file.subspan(sizeof header, header.sectionCount * sizeof(SectionEntry)));
  if (!isWholeTable(file, table)) return damaged("the count of its sections is wrong");
  for (const SectionEntry& entry : table)
    if (auto fault = bindSection(file, entry, sections)) return fault;
  for (const Surface& surface : sections.surfaces)
    if (surface.kind >= Surface::kKinds)
      return Fault{Fault::Kind::NewerFormat, "the level has surface kind " +
                                                 std::to_string(surface.kind) +
                                                 ", which this runtime does not know"};
  if (const char* part = firstInvalidPart(sections)) return damaged(std::string("invalid ") + part);
  // The checksum leaves out the version, in which one wrong bit would give another that is known.
  if (knowsSides(sections) != (header.version >= 3)) return damaged("its format version is wrong");
  return {};
}

uint32_t versionOf(std::span<const std::byte> file) {
  return reinterpret_cast<const Header*>(file.data())->version;
}

}  // namespace warren::format
