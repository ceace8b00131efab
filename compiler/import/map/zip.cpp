// The records are those of PKWARE's APPNOTE.TXT, without ZIP64.
#include "compiler/import/map/zip.hpp"

#include <algorithm>
#include <boost/crc.hpp>
#include <istream>

#include "compiler/import/map/image.hpp"
#include "compiler/import/mesh_file.hpp"
#include "compiler/support/text.hpp"

namespace warren::map {
namespace {

uint64_t sizeOfArchive(std::istream& archive) {
  const std::streamoff size = archive.seekg(0, std::ios::end).tellg();
  if (size < 0) throw InputError("cannot be read; check its permissions");
  return uint64_t(size);
}

std::string bytesOfArchive(std::istream& archive, uint64_t offset, uint64_t size) {
  if (offset + size > sizeOfArchive(archive))
    throw truncatedFile("its directory points past its end");
  std::string bytes(size_t(size), '\0');
  if (!archive.seekg(std::streamoff(offset)).read(bytes.data(), std::streamsize(size)))
    throw InputError("a part of it cannot be read");
  return bytes;
}

/// The last record says where the directory is. Only a comment may follow it.
std::string readCentralDirectory(std::istream& archive) {
  constexpr uint64_t kRecordSize = 22, kLongestComment = 0xffff;
  const uint64_t size = sizeOfArchive(archive);
  const uint64_t tailSize = std::min(size, kRecordSize + kLongestComment);
  const std::string tail = bytesOfArchive(archive, size - tailSize, tailSize);
  const size_t record = tail.rfind("PK\5\6");
  if (record == std::string::npos || record + kRecordSize > tail.size())
    throw InputError("it is not a ZIP archive, or its end is missing");
  return bytesOfArchive(archive, littleEndianAt(tail, record + 16, 4),
                        littleEndianAt(tail, record + 12, 4));
}

}  // namespace

ZipDirectory readZipDirectory(std::istream& archive) {
  constexpr size_t kRecordSize = 46;
  const std::string records = readCentralDirectory(archive);
  ZipDirectory directory;
  uint64_t packed = 0;
  for (std::string_view rest = records; !rest.empty();) {
    if (!rest.starts_with("PK\1\2") || rest.size() < kRecordSize)
      throw InputError("its directory is damaged");
    auto field = [&](size_t at, size_t size) { return littleEndianAt(rest, at, size); };
    const ZipEntry entry{.offset = field(42, 4),
                         .packedSize = field(20, 4),
                         .size = field(24, 4),
                         .method = field(10, 2),
                         .checksum = field(16, 4)};
    const size_t nameSize = field(28, 2);
    std::string name = lowerCase(validUtf8(rest.substr(kRecordSize, nameSize)));
    std::ranges::replace(name, '\\', '/');
    directory.emplace(std::move(name), entry);
    packed += entry.packedSize;
    const size_t length = kRecordSize + nameSize + field(30, 2) + field(32, 2);
    rest.remove_prefix(std::min(length, rest.size()));
  }
  // Entries that shared their bytes could ask for any amount of work.
  if (packed > sizeOfArchive(archive)) throw InputError("its entries are larger than it is");
  return directory;
}

std::string readZipEntry(std::istream& archive, const ZipEntry& entry) {
  constexpr uint64_t kHeaderSize = 30, kStored = 0, kDeflated = 8, kMostBytes = 1U << 29;
  if (entry.method != kStored && entry.method != kDeflated)
    throw InputError("it is packed by method {}; pack it with deflate", entry.method);
  if (std::max(entry.size, entry.packedSize) > kMostBytes)
    throw InputError("it passes the limit of {} bytes", kMostBytes);
  const std::string header = bytesOfArchive(archive, entry.offset, kHeaderSize);
  const uint64_t start =
      entry.offset + kHeaderSize + littleEndianAt(header, 26, 2) + littleEndianAt(header, 28, 2);
  std::string bytes = bytesOfArchive(archive, start, entry.packedSize);
  if (entry.method == kDeflated) bytes = inflate(std::move(bytes), size_t(entry.size));
  boost::crc_32_type checksum;
  checksum.process_bytes(bytes.data(), bytes.size());
  if (checksum() != entry.checksum) throw InputError("it is damaged, or has a password");
  return bytes;
}

}  // namespace warren::map
