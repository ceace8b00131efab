#include "compiler/import/map/parser.hpp"

#include <algorithm>

#include "compiler/import/map/patch.hpp"
#include "compiler/import/map/tokens.hpp"
#include "compiler/support/text.hpp"

namespace warren::map {
namespace {

Vec3d readVector(Tokens& tokens) { return {tokens.number(), tokens.number(), tokens.number()}; }

Vec3d readPoint(Tokens& tokens) {
  tokens.expect('(');
  const Vec3d point = readVector(tokens);
  tokens.expect(')');
  return point;
}

TextureAxis readValveAxis(Tokens& tokens) {
  tokens.expect('[');
  const TextureAxis axis{{tokens.numberOrZero(), tokens.numberOrZero(), tokens.numberOrZero()},
                         tokens.numberOrZero()};
  tokens.expect(']');
  return axis;
}

/// Reads the texture's mapping, which follows its name.
TextureMapping readMapping(Tokens& tokens, Vec3d normal) {
  TextureMapping mapping;
  if (tokens.nextIs('[')) {
    mapping = {readValveAxis(tokens), readValveAxis(tokens)};
    tokens.numberOrZero();  // The rotation, which is already in the axes.
  } else {
    const std::array offsets = {tokens.numberOrZero(), tokens.numberOrZero()};
    mapping = alongNearestAxis(normal, offsets, tokens.numberOrZero());
  }
  return scaled(mapping, {tokens.numberOrZero(), tokens.numberOrZero()});
}

/// Quake 2 and 3 end a side with two sets of flags and a value. Hexen 2 ends it with one number
/// that means nothing here, and Daikatana adds a colour.
void readFlags(Tokens& tokens, BrushSide& side) {
  std::vector<double> numbers;
  while (!tokens.nextIs('(') && !tokens.nextIs('}')) numbers.push_back(tokens.number());
  if (numbers.size() < 3) numbers = {0, 0};
  // Editors write the top bit with either sign.
  auto bitsOf = [](double number) { return uint32_t(int64_t(std::fmod(number, 0x1p32))); };
  side.contentFlags = bitsOf(numbers[0]);
  side.surfaceFlags = bitsOf(numbers[1]);
}

Corner readControlPoint(Tokens& tokens) {
  tokens.expect('(');
  const Corner point{readVector(tokens), tokens.numberOrZero(), tokens.numberOrZero()};
  while (!tokens.accept(')')) tokens.number();  // Some editors add a colour.
  return point;
}

/// TrenchBroom names the game among the comments that the map starts with.
std::string gameTitleIn(std::string_view text) {
  while (!text.empty()) {
    std::string_view line = trimmed(takeLine(text));
    if (line.empty()) continue;
    if (!line.starts_with("//")) break;
    line = trimmed(line.substr(2));
    if (constexpr std::string_view kLabel = "game:"; lowerCase(line).starts_with(kLabel))
      return std::string(trimmed(line.substr(kLabel.size())));
  }
  return {};
}

class MapParser {
 public:
  MapParser(std::string_view text, std::vector<Diagnostic>& diagnostics)
      : tokens_(text), diagnostics_(diagnostics) {
    map_.gameTitle = validUtf8(gameTitleIn(text));
  }

  ParsedMap parse() && {
    if (tokens_.nextIs('V') && Tokens(tokens_).word() == "Version")
      throw InputError(
          "Doom 3's maps, with brushDef3, are not supported; save it in Quake 3's form");
    while (!tokens_.atEnd()) {
      Entity entity{map_.entities.size(), tokens_.line()};
      try {
        readEntity(entity);
      } catch (const InputError& error) {
        throw InputError("{}: {}", entity.placeOf(tokens_.line()), error.what());
      }
      map_.entities.push_back(std::move(entity));
    }
    const Groups groups(map_.entities);
    for (Entity& entity : map_.entities)
      entity.isOmitted = isOmitted(groups.lineageOf(entity), map_.entities[0]);
    return std::move(map_);
  }

 private:
  void readEntity(Entity& entity) {
    tokens_.expect('{');
    while (!tokens_.accept('}')) {
      if (tokens_.nextIs('{')) {
        readShape(entity);
        continue;
      }
      if (!tokens_.nextIs('"')) throw tokens_.unexpected("a key in quotes, a brush or \"}\"");
      const std::string key = validUtf8(tokens_.word());
      if (!tokens_.nextIs('"')) throw tokens_.unexpected("a value in quotes");
      entity.keys[key] = validUtf8(tokens_.word());
    }
    if (!entity.omitsShapes()) return;
    entity.brushes.clear();
    entity.patches.clear();
  }

  /// Reads a brush or a patch, which stands between braces within an entity.
  void readShape(Entity& entity) {
    const size_t line = tokens_.line();
    tokens_.expect('{');
    if (tokens_.nextIs('(') || tokens_.nextIs('}'))
      return entity.brushes.push_back(readSides(line, false));

    const Tokens atForm = tokens_;
    const std::string form = lowerCase(tokens_.word());
    if (form == "brushdef") {
      tokens_.expect('{');
      entity.brushes.push_back(readSides(line, true));
    } else if (form.starts_with("patchdef")) {
      readPatch(entity, line);
    } else {
      throw atForm.unexpected("a brush in the form of Quake, Valve 220, Quake 2 or Quake 3");
    }
    tokens_.expect('}');
  }

  /// Reads a brush's sides, and its closing brace.
  Brush readSides(size_t line, bool isBrushPrimitive) {
    Brush brush{line};
    brush.sides.reserve(6);
    while (!tokens_.accept('}')) brush.sides.push_back(readSide(isBrushPrimitive));
    return brush;
  }

  BrushSide readSide(bool isBrushPrimitive) {
    // Seen from outside the brush, the points run clockwise.
    const std::array points = {readPoint(tokens_), readPoint(tokens_), readPoint(tokens_)};
    BrushSide side;
    side.plane = Planed::fromCorners(points[1], points[0], points[2]);
    side.isInTexels = !isBrushPrimitive;
    if (isBrushPrimitive) {
      tokens_.expect('(');
      side.mapping = inFacePlane(side.plane.normal, {readPoint(tokens_), readPoint(tokens_)});
      tokens_.expect(')');
    }
    side.texture = readTexture();
    if (!isBrushPrimitive) side.mapping = readMapping(tokens_, side.plane.normal);
    readFlags(tokens_, side);
    return side;
  }

  std::string readTexture() {
    std::string spelling = validUtf8(tokens_.word());
    std::ranges::replace(spelling, '\\', '/');  // Editors on Windows may write either.
    std::string name = lowerCase(spelling);
    if (name != spelling) map_.spellings.try_emplace(name, spelling);
    return name;
  }

  void readPatch(Entity& entity, size_t line) {
    Patch patch;
    patch.line = line;
    tokens_.expect('{');
    patch.texture = readTexture();
    tokens_.expect('(');
    const double columns = tokens_.number();
    const double rows = tokens_.number();
    while (!tokens_.accept(')')) tokens_.number();

    bool isGrid = true;
    for (tokens_.expect('('); !tokens_.accept(')'); ++patch.columns) {
      tokens_.expect('(');
      for (patch.rows = 0; !tokens_.accept(')'); ++patch.rows)
        patch.points.push_back(readControlPoint(tokens_));
      if (double(patch.rows) != rows) isGrid = false;
    }
    while (tokens_.nextIs('"')) tokens_.word();  // Radiant may add keys of its own.
    tokens_.expect('}');

    auto isSide = [](size_t points) {
      return points % 2 == 1 && points >= 3 && points <= kMaxPatchSide;
    };
    if (isGrid && double(patch.columns) == columns && isSide(patch.columns) && isSide(patch.rows))
      return entity.patches.push_back(std::move(patch));
    diagnostics_.push_back(
        {DiagnosticCode::PatchIgnored,
         fmt::format("{}: a patch is left out, since its points are not a grid of the size that it "
                     "states, with an odd count from 3 to {} each way",
                     entity.placeOf(line), kMaxPatchSide)});
  }

  Tokens tokens_;
  std::vector<Diagnostic>& diagnostics_;
  ParsedMap map_;
};

}  // namespace

ParsedMap parseMap(std::string_view text, std::vector<Diagnostic>& diagnostics) {
  checkIsText(text);
  return MapParser(text, diagnostics).parse();
}

}  // namespace warren::map
