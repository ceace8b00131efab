// The files that a .map needs. The first byte says which reader gets the rest.
#include <cstdlib>
#include <sstream>

#include "compiler/import/map/pak.hpp"
#include "compiler/import/map/paletted.hpp"
#include "compiler/import/map/shaders.hpp"
#include "compiler/import/map/textures.hpp"
#include "compiler/import/map/zip.hpp"

namespace warren::map {
namespace {

void checkIsWhole(const Image& image) {
  if (image.rgba.empty() || image.rgba.size() != size_t{4} * image.width * image.height)
    std::abort();
}

void readWadTextures(std::string_view bytes) {
  const Wad wad(bytes);
  for (const auto& [name, lump] : wad.textures())
    checkIsWhole(toRgba(wad.imageOf(lump), name.starts_with('{')));
}

void readPakEntries(const std::string& bytes) {
  std::istringstream archive(bytes);
  for (const auto& [name, entry] : readPakDirectory(archive))
    if (readPakEntry(archive, entry) != bytes.substr(entry.offset, entry.size)) std::abort();
}

void readZipEntries(const std::string& bytes) {
  std::istringstream archive(bytes);
  for (const auto& [name, entry] : readZipDirectory(archive)) readZipEntry(archive, entry);
}

void readGameFile(char reader, const std::string& bytes) {
  Shaders shaders;
  if (reader == 'w') readWadTextures(bytes);
  if (reader == 'p') readPakEntries(bytes);
  if (reader == 'z') readZipEntries(bytes);
  if (reader == 'l') checkIsWhole(toRgba(readWal(bytes).image, true));
  if (reader == 'j') parseWalMetadata(bytes);
  if (reader == 's') parseShaders(decodeText(bytes), shaders);
  if (reader == 'i' && bytes.starts_with("\xff\xd8")) measureJpeg(bytes);
  if (reader == 'i') checkIsWhole(decodeImage(bytes));
}

}  // namespace
}  // namespace warren::map

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  try {
    warren::map::readGameFile(char(data[0]), std::string(data + 1, data + size));
  } catch (const warren::InputError& error) {
    warren::validUtf8(error.what());
  }
  return 0;
}
