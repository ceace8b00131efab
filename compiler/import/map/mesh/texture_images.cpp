#include "compiler/import/map/mesh/texture_images.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "compiler/import/map/textures.hpp"

namespace warren::map {
namespace {

constexpr std::array<std::string_view, 5> kImageExtensions = {".png", ".tga", ".jpg", ".jpeg",
                                                              ".bmp"};

/// Each name gets a tint of its own, so that walls can be told apart. A cut-out gets holes.
Image standInFor(std::string_view texture) {
  constexpr uint32_t kSide = 64, kSquare = 16;
  uint32_t hash = 2166136261;  // This is FNV-1a.
  for (const char c : texture) hash = (hash ^ uint8_t(c)) * 16777619;
  Image image{kSide, kSide};
  for (uint32_t pixel = 0; pixel < kSide * kSide; ++pixel) {
    const bool isDark = (pixel % kSide / kSquare + pixel / kSide / kSquare) % 2 == 1;
    for (const int shift : {8, 16, 24})
      image.rgba.push_back(uint8_t((hash >> shift & 63) + (isDark ? 100 : 140)));
    image.rgba.push_back(isDark && texture.starts_with('{') ? 0 : 255);
  }
  return image;
}

/// A sky of Quake's has its clouds on the left, and what lies behind them on the right.
std::string backLayerOf(const PalettedImage& sky) {
  std::string indices;
  for (size_t row = 0; row < sky.height; ++row)
    indices += sky.indices.substr(row * sky.width + sky.height, sky.height);
  return indices;
}

}  // namespace

const std::string& spellingOf(const ParsedMap& map, const std::string& texture) {
  const auto spelling = map.spellings.find(texture);
  return spelling == map.spellings.end() ? texture : spelling->second;
}

TextureImages::OpenWad::OpenWad(GameFile source)
    : file(std::move(source)), wad(file.parse([](std::string_view bytes) { return Wad(bytes); })) {}

TextureImages::TextureImages(const ParsedMap& map, const Shaders& shaders, GameFiles& files)
    : map_(map), shaders_(shaders), files_(files) {
  const Entity& world = map.entities[0];
  std::string_view list = world.value(world.keys.contains("_wad") ? "_wad" : "wad");
  while (!list.empty()) {
    const size_t end = std::min(list.find(';'), list.size());
    if (const std::string_view name = trimmed(list.substr(0, end)); !name.empty()) openWad(name);
    list.remove_prefix(std::min(end + 1, list.size()));
  }
}

void TextureImages::openWad(std::string_view name) {
  // The path is often one of the mapper's own machine.
  const std::string fileName(name.substr(name.find_last_of("/\\") + 1));
  for (const std::string& place :
       {std::string(name), fileName, "wads/" + fileName, "gfx/" + fileName}) {
    const std::optional<std::filesystem::path> path =
        files_.find(place, files_.mapPath().parent_path());
    if (!path) continue;
    auto isOpen = [&](const OpenWad& open) { return open.file.name == pathToUtf8(*path); };
    if (std::ranges::any_of(wads_, isOpen)) return;
    GameFile file = files_.readPath(*path);
    // In Quake's compilers a later WAD overrides an earlier one, and in Half-Life's it does not.
    if (file.bytes.starts_with("WAD2"))
      wads_.emplace_front(std::move(file));
    else
      wads_.emplace_back(std::move(file));
    return;
  }
  missingFiles_.emplace(name);
}

TextureImage TextureImages::load(const std::string& texture) {
  std::optional<TextureImage> image = fromWads(texture);
  if (!image) image = fromShader(texture);
  if (!image) image = fromFolders(texture);
  if (image) return *std::move(image);
  missingTextures_.insert(spellingOf(map_, texture));
  return describe(standInFor(texture), "");
}

std::optional<TextureImage> TextureImages::fromWads(const std::string& texture) {
  for (const OpenWad& open : wads_) {
    const auto lump = open.wad.textures().find(texture);
    if (lump == open.wad.textures().end()) continue;
    PalettedImage image;
    try {
      image = open.wad.imageOf(lump->second);
    } catch (const InputError& error) {
      throw InputError("{}: the texture \"{}\": {}", open.file.name, texture, error.what());
    }
    std::string backLayer;
    if (texture.starts_with("sky") && image.width == 2 * image.height) {
      backLayer = backLayerOf(image);
      image = {image.height, image.height, backLayer, image.palette};
    }
    return fromPaletted(image, texture.starts_with('{'), "gfx/palette.lmp");
  }
  return std::nullopt;
}

std::optional<TextureImage> TextureImages::fromShader(const std::string& texture) {
  const Shader* shader = findShader(shaders_, texture);
  if (shader == nullptr) return std::nullopt;
  std::optional<TextureImage> image = fromImageFile(shader->editorImage);
  if (!image) image = fromFolders(texture);
  // What the editor shows seldom has the holes that the game draws.
  if (image && (shader->traits & (kCutOut | kBlended)) == 0) return image;
  std::optional<TextureImage> drawn = fromImageFile(shader->stageImage);
  if (drawn && image) {
    drawn->width = image->width;
    drawn->height = image->height;
  }
  return drawn ? drawn : image;
}

std::optional<TextureImage> TextureImages::fromFolders(const std::string& texture) {
  std::string name = spellingOf(map_, texture);
  // A file's name cannot hold a star on Windows, so the engines look for this in its place.
  std::ranges::replace(name, '*', '#');
  std::optional<TextureImage> image = fromImageFile("textures/" + name);
  if (!image) image = fromImageFile(name);

  if (const std::optional<GameFile> file = files_.read("textures/" + name + ".wal")) {
    const PalettedImage original = file->parse(readWal).image;
    if (!image) image = fromPaletted(original, true, "pics/colormap.pcx");
    image->width = original.width;
    image->height = original.height;
  }
  if (const std::optional<GameFile> file = files_.read("textures/" + name + ".wal_json");
      file && image) {
    const WalMetadata metadata = file->parse(parseWalMetadata);
    image->width = metadata.width.value_or(image->width);
    image->height = metadata.height.value_or(image->height);
  }
  return image;
}

/// As in the games, a name that ends in one format's extension finds an image in any.
std::optional<TextureImage> TextureImages::fromImageFile(std::string_view name) {
  if (name.empty()) return std::nullopt;
  for (const std::string_view extension : kImageExtensions)
    if (lowerCase(name).ends_with(extension)) name.remove_suffix(extension.size());
  for (const std::string_view extension : kImageExtensions) {
    std::optional<GameFile> file = files_.read(fmt::format("{}{}", name, extension));
    if (!file) continue;
    const bool isJpeg = file->bytes.starts_with("\xff\xd8");
    const Image image = file->parse(isJpeg ? measureJpeg : decodeImage);
    const bool suitsGltf = isJpeg || file->bytes.starts_with("\x89PNG");
    return describe(image, suitsGltf ? std::move(file->bytes) : "");
  }
  return std::nullopt;
}

TextureImage TextureImages::fromPaletted(PalettedImage image, bool hasHoles,
                                         const std::string& paletteFile) {
  if (image.palette.empty()) {
    const auto [palette, isNew] = palettes_.try_emplace(paletteFile);
    if (isNew)
      if (const std::optional<GameFile> file = files_.read(paletteFile))
        palette->second = file->parse(readPalette);
    image.palette = palette->second;
  }
  return describe(toRgba(image, hasHoles), "");
}

/// Where `bytes` is empty, the image is encoded.
TextureImage TextureImages::describe(const Image& image, std::string bytes) {
  const size_t pixels = image.rgba.size() / 4;
  pixels_ += pixels;
  if (pixels_ > kMaxPixels)
    throw InputError("its textures pass the limit of {} pixels in all", kMaxPixels);
  size_t holes = 0, blended = 0;
  for (size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) {
    holes += size_t(image.rgba[alpha] < 128);
    blended += size_t(image.rgba[alpha] > 16 && image.rgba[alpha] < 240);
  }
  return {bytes.empty() ? encodePng(image) : std::move(bytes), image.width, image.height, holes > 0,
          blended > pixels / 4};
}

void TextureImages::reportMissing(std::vector<Diagnostic>& diagnostics) {
  auto warn = [&](DiagnosticCode code, const std::string& message) {
    diagnostics.push_back({code, message + "; give the game's folder with --game-folder"});
  };
  for (const auto& [name, palette] : palettes_) {
    if (!palette.empty()) continue;
    files_.dependOnMissing(name);
    warn(DiagnosticCode::MissingGameFile,
         name + " cannot be found, so the textures that need it are grey");
  }
  // Maps name many WADs that they do not use.
  if (missingTextures_.empty()) return;
  for (const std::string& name : missingFiles_) files_.dependOnMissing(name);
  if (!missingFiles_.empty())
    warn(DiagnosticCode::MissingGameFile,
         fmt::format("{} cannot be found", fmt::join(missingFiles_, ", ")));
  for (const std::string& name : missingTextures_) files_.dependOnMissing("textures/" + name);
  warn(DiagnosticCode::MissingTexture,
       fmt::format("these textures have no image, and get a stand-in: {}",
                   fmt::join(missingTextures_, ", ")));
}

}  // namespace warren::map
