#include "compiler/import/map/pak.hpp"

#include <istream>

#include "compiler/import/mesh_file.hpp"
#include "compiler/support/text.hpp"

namespace warren::map {

PakDirectory readPakDirectory(std::istream& archive) {
  constexpr size_t kHeaderSize = 12, kNameSize = 56, kEntrySize = 64;
  const std::streamoff size = archive.seekg(0, std::ios::end).tellg();
  if (size < std::streamoff{kHeaderSize}) return {};
  const std::string header = readPakEntry(archive, {0, kHeaderSize});
  if (!header.starts_with("PACK")) return {};

  auto entryAt = [&](std::string_view bytes, size_t at) {
    const PakEntry entry{littleEndianAt(bytes, at, 4), littleEndianAt(bytes, at + 4, 4)};
    if (entry.offset + entry.size > uint64_t(size))
      throw truncatedFile("its directory points past its end");
    return entry;
  };
  const std::string entries = readPakEntry(archive, entryAt(header, 4));
  PakDirectory directory;
  for (size_t at = 0; at + kEntrySize <= entries.size(); at += kEntrySize) {
    const std::string_view name = std::string_view(entries).substr(at, kNameSize);
    directory.emplace(lowerCase(name.substr(0, name.find('\0'))), entryAt(entries, at + kNameSize));
  }
  return directory;
}

std::string readPakEntry(std::istream& archive, PakEntry entry) {
  std::string bytes(size_t(entry.size), '\0');
  if (!archive.seekg(std::streamoff(entry.offset)).read(bytes.data(), std::streamsize(entry.size)))
    throw InputError("an entry of a PAK cannot be read");
  return bytes;
}

}  // namespace warren::map
