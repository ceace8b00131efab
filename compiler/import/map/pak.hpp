// The PAK archives of Quake, Quake 2 and Half-Life. They are large, so only parts are read.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>
#include <string>

namespace warren::map {

struct PakEntry {
  uint64_t offset = 0, size = 0;
};

/// The entries, by their paths in lower case.
using PakDirectory = std::map<std::string, PakEntry>;

/// Other programs' archives have the same extension, and give no entries. Throws an InputError for
/// a PAK that is damaged.
PakDirectory readPakDirectory(std::istream& archive);

/// Throws an InputError if the archive ends too soon.
std::string readPakEntry(std::istream& archive, PakEntry entry);

}  // namespace warren::map
