#include "compiler/import/map/shaders.hpp"

#include <algorithm>
#include <utility>

#include "compiler/import/map/games.hpp"
#include "compiler/import/map/tokens.hpp"

namespace warren::map {
namespace {

struct ShaderStage {
  std::string image;
  Traits traits = 0;
  bool isReflection = false;
};

/// Takes an argument, in lower case. It is empty at a brace, since the game lets one be missing.
std::string argumentOf(Tokens& tokens) { return lowerCase(tokens.bareWord()); }

/// Takes a keyword or a shader's name, in lower case.
std::string keywordOf(Tokens& tokens) {
  if (tokens.atEnd() || tokens.nextIs('{')) throw tokens.unexpected("\"}\"");
  return lowerCase(tokens.bareWord());
}

/// Reads a stage, and its closing brace.
ShaderStage readStage(Tokens& tokens) {
  ShaderStage stage;
  while (!tokens.accept('}')) {
    const std::string keyword = keywordOf(tokens);
    if (keyword == "animmap") tokens.bareWord();  // This is the rate of its frames.
    if (matchesAny("map clampmap animmap diffusemap", keyword))
      stage.image = validUtf8(tokens.bareWord());
    if (keyword == "environment") stage.isReflection = true;
    if (keyword == "alphafunc") stage.traits |= kCutOut;
    if (keyword == "blendfunc" &&
        (argumentOf(tokens) != "gl_one" || argumentOf(tokens) != "gl_zero"))
      stage.traits |= kBlended;
  }
  return stage;
}

/// Reads a shader's body, and its closing brace.
Shader readShader(Tokens& tokens) {
  Shader shader;
  for (bool isFirstStage = true; !tokens.accept('}');) {
    if (tokens.accept('{')) {
      const ShaderStage stage = readStage(tokens);
      // Later stages blend with the first, and only the first with what lies behind.
      if (std::exchange(isFirstStage, false)) shader.traits |= stage.traits;
      if (shader.stageImage.empty() && !stage.isReflection && !stage.image.starts_with('$'))
        shader.stageImage = stage.image;
      continue;
    }
    const std::string keyword = keywordOf(tokens);
    if (keyword == "surfaceparm") shader.traits |= traitsOfSurfaceParm(argumentOf(tokens));
    if (keyword == "skyparms") shader.traits |= kSky;
    if (keyword == "qer_editorimage") shader.editorImage = validUtf8(tokens.bareWord());
    if (keyword == "cull" && matchesAny("none disable twosided", argumentOf(tokens)))
      shader.traits |= kTwoSided;
  }
  // A liquid may be foggy within, and still has its surface.
  if ((shader.traits & (kFog | kAnyLiquid)) == kFog) shader.traits |= kUndrawn | kPassable;
  constexpr Traits kSeenPast = kAnyClear | kAnyLiquid | kPassable | kPlayerClip;
  if ((shader.traits & (kUndrawn | kSeenPast)) == kUndrawn) shader.traits |= kCaulk;
  return shader;
}

}  // namespace

void parseShaders(std::string_view text, Shaders& shaders) {
  checkIsText(text);
  Tokens tokens(text);
  try {
    while (!tokens.atEnd()) {
      if (tokens.nextIs('{') || tokens.nextIs('}')) throw tokens.unexpected("a shader's name");
      const std::string name = keywordOf(tokens);
      tokens.expect('{');
      shaders.emplace(name, readShader(tokens));
    }
  } catch (const InputError& error) {
    throw InputError("line {}: {}", tokens.line(), error.what());
  }
}

Shaders readShaders(GameFiles& files) {
  Shaders shaders;
  files.readEach("scripts", ".shader", [&](const GameFile& script) {
    script.parse([&](const std::string& bytes) { parseShaders(decodeText(bytes), shaders); });
  });
  return shaders;
}

bool anyScriptNames(GameFiles& files, const std::set<std::string_view>& textures) {
  constexpr std::string_view kFolder = "textures/";
  bool isNamed = false;
  files.readEach("scripts", ".shader", [&](const GameFile& script) {
    const std::string text = lowerCase(script.parse(decodeText));
    for (size_t at = text.find(kFolder); at != std::string::npos && !isNamed;) {
      const size_t start = at + kFolder.size();
      const size_t end = std::min(text.find_first_of(" \t\r\n{", start), text.size());
      isNamed = textures.contains(std::string_view(text).substr(start, end - start));
      at = text.find(kFolder, end);
    }
  });
  return isNamed;
}

const Shader* findShader(const Shaders& shaders, std::string_view texture) {
  auto found = shaders.find(fmt::format("textures/{}", texture));
  if (found == shaders.end()) found = shaders.find(std::string(texture));
  return found == shaders.end() ? nullptr : &found->second;
}

}  // namespace warren::map
