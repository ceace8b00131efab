// Finding the image of each texture: in the map's WADs, by its shader, or in the game's folders.
#pragma once

#include <deque>

#include "compiler/import/map/entity.hpp"
#include "compiler/import/map/paletted.hpp"
#include "compiler/import/map/shaders.hpp"

namespace warren::map {

/// The images of one map may have this many pixels in all.
inline constexpr uint64_t kMaxPixels = uint64_t{1} << 30;

struct TextureImage {
  std::string bytes;  ///< They are a PNG or a JPEG.
  /// The size by which faces are mapped. A finer image may stand in for the game's own.
  uint32_t width = 0, height = 0;
  bool hasHoles = false;         ///< Some pixels are less than half opaque.
  bool isMostlyBlended = false;  ///< Many are neither opaque nor clear, as more than an edge has.

  bool isJpeg() const { return bytes.starts_with("\xff\xd8"); }
};

/// A file that is damaged throws an InputError, which names it.
class TextureImages {
 public:
  /// The arguments must outlive it.
  TextureImages(const ParsedMap& map, const Shaders& shaders, GameFiles& files);

  /// The name is in lower case. A texture that has no image gets a chequered stand-in.
  TextureImage load(const std::string& texture);

  /// Warns of the images, WADs and palettes that were needed and not found.
  void reportMissing(std::vector<Diagnostic>& diagnostics);

 private:
  struct OpenWad {
    explicit OpenWad(GameFile source);

    GameFile file;
    Wad wad;  ///< It points into the file.
  };

  void openWad(std::string_view name);
  std::optional<TextureImage> fromWads(const std::string& texture);
  std::optional<TextureImage> fromShader(const std::string& texture);
  std::optional<TextureImage> fromFolders(const std::string& texture);
  std::optional<TextureImage> fromImageFile(std::string_view name);
  TextureImage fromPaletted(PalettedImage image, bool hasHoles, const std::string& paletteFile);
  TextureImage describe(const Image& image, std::string bytes);

  const ParsedMap& map_;
  const Shaders& shaders_;
  GameFiles& files_;
  std::deque<OpenWad> wads_;  ///< Where several have a texture, the first counts.
  std::map<std::string, std::string> palettes_;  ///< By their files. A missing one is empty.
  std::set<std::string> missingFiles_, missingTextures_;
  uint64_t pixels_ = 0;
};

/// A texture's name as the map spells it.
const std::string& spellingOf(const ParsedMap& map, const std::string& texture);

}  // namespace warren::map
