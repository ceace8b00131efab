// Quake 3's .pk3 archives, which are ZIP files. They are large, so only parts are read.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>
#include <string>

namespace warren::map {

struct ZipEntry {
  uint64_t offset = 0;  ///< Where its own header is.
  uint64_t packedSize = 0, size = 0;
  uint64_t method = 0, checksum = 0;
};

/// The entries, by their paths in lower case.
using ZipDirectory = std::map<std::string, ZipEntry>;

/// These throw an InputError if the archive is damaged, or has what the game cannot read either.
ZipDirectory readZipDirectory(std::istream& archive);
std::string readZipEntry(std::istream& archive, const ZipEntry& entry);

}  // namespace warren::map
