#include "compiler/import/map/parser.hpp"

#include "compiler/import/map/contents.hpp"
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
  const TextureAxis axis{readVector(tokens), tokens.number()};
  tokens.expect(']');
  return axis;
}

/// Reads the texture's mapping, which follows its name.
TextureMapping readMapping(Tokens& tokens, Vec3d normal) {
  TextureMapping mapping;
  if (tokens.nextIs('[')) {
    mapping = {readValveAxis(tokens), readValveAxis(tokens)};
    tokens.number();  // The rotation, which is already in the axes.
  } else {
    const std::array offsets = {tokens.number(), tokens.number()};
    mapping = alongNearestAxis(normal, offsets, tokens.number());
  }
  return scaled(mapping, {tokens.number(), tokens.number()});
}

/// Quake 2 and 3 end a side with two sets of flags and a value. Hexen 2 ends it with one number
/// that means nothing here, and Daikatana adds a colour.
void readContents(Tokens& tokens, BrushSide& side) {
  std::vector<double> numbers;
  while (!tokens.nextIs('(') && !tokens.nextIs('}')) numbers.push_back(tokens.number());
  if (numbers.size() < 3) numbers = {0, 0};
  // Editors write the top bit with either sign.
  auto bitsOf = [](double number) { return uint32_t(int64_t(std::fmod(number, 0x1p32))); };
  side.contents = contentsOf(side.texture, bitsOf(numbers[0]), bitsOf(numbers[1]));
  side.marksOrigin = marksOrigin(side.texture, bitsOf(numbers[0]));
}

BrushSide readSide(Tokens& tokens, bool isBrushPrimitive) {
  // Seen from outside the brush, the points run clockwise.
  const std::array points = {readPoint(tokens), readPoint(tokens), readPoint(tokens)};
  BrushSide side{Planed::fromCorners(points[1], points[0], points[2]), ""};
  if (isBrushPrimitive) {
    tokens.expect('(');
    side.mapping = inFacePlane(side.plane.normal, {readPoint(tokens), readPoint(tokens)});
    tokens.expect(')');
  }
  side.texture = lowerCase(validUtf8(tokens.word()));
  if (!isBrushPrimitive) side.mapping = readMapping(tokens, side.plane.normal);
  readContents(tokens, side);
  return side;
}

/// Reads a brush's sides, and its closing brace.
Brush readSides(Tokens& tokens, size_t line, bool isBrushPrimitive) {
  Brush brush{line};
  while (!tokens.accept('}')) brush.sides.push_back(readSide(tokens, isBrushPrimitive));
  return brush;
}

/// Reads a brush or a patch, which stands between braces within an entity.
void readShape(Tokens& tokens, Entity& entity, std::vector<Diagnostic>& diagnostics) {
  const size_t line = tokens.line();
  tokens.expect('{');
  if (tokens.nextIs('(') || tokens.nextIs('}'))
    return entity.brushes.push_back(readSides(tokens, line, false));

  const Tokens atForm = tokens;
  const std::string form = lowerCase(tokens.word());
  if (form == "brushdef") {
    tokens.expect('{');
    entity.brushes.push_back(readSides(tokens, line, true));
  } else if (form.starts_with("patchdef")) {
    while (!tokens.accept('}')) tokens.word();
    diagnostics.push_back({DiagnosticCode::PatchIgnored,
                           entity.placeOf(line) + ": a patch is left out, since patches are not "
                                                  "supported; build it of brushes, or as a mesh"});
  } else {
    throw atForm.unexpected("a brush in the form of Quake, Valve 220, Quake 2 or Quake 3");
  }
  tokens.expect('}');
}

void readEntity(Tokens& tokens, Entity& entity, std::vector<Diagnostic>& diagnostics) {
  tokens.expect('{');
  while (!tokens.accept('}')) {
    if (tokens.nextIs('{')) {
      readShape(tokens, entity, diagnostics);
      continue;
    }
    if (!tokens.nextIs('"')) throw tokens.unexpected("a key in quotes, a brush or \"}\"");
    const std::string key = validUtf8(tokens.word());
    if (!tokens.nextIs('"')) throw tokens.unexpected("a value in quotes");
    entity.keys[key] = validUtf8(tokens.word());
  }
}

}  // namespace

std::vector<Entity> parseEntities(std::string_view text, std::vector<Diagnostic>& diagnostics) {
  checkIsText(text);
  std::vector<Entity> entities;
  Tokens tokens(text);
  if (tokens.nextIs('V') && Tokens(tokens).word() == "Version")
    throw InputError("Doom 3's maps, with brushDef3, are not supported; save it in Quake 3's form");
  while (!tokens.atEnd()) {
    Entity entity{entities.size(), tokens.line()};
    try {
      readEntity(tokens, entity, diagnostics);
    } catch (const InputError& error) {
      throw InputError("{}: {}", entity.placeOf(tokens.line()), error.what());
    }
    entities.push_back(std::move(entity));
  }
  return entities;
}

}  // namespace warren::map
