#include <iostream>

#include "compiler/cli/commands.hpp"
#include "compiler/cli/json_output.hpp"
#include "compiler/support/input_error.hpp"
#include "compiler/support/names.hpp"
#include "compiler/support/text.hpp"

namespace warren {

Level openLevel(const std::filesystem::path& path) {
  Result<Level> level = Level::open(reinterpret_cast<const char*>(path.u8string().c_str()));
  if (!level) throw InputError("{}: {}", pathToUtf8(path), level.error().message);
  return *std::move(level);
}

void requireContents(const Level& level, LevelContents part, std::string_view use) {
  const LevelContents held = level.info().contents;
  if (held != LevelContents::All && held != part)
    throw InputError("the level holds only {}; for {}, compile it with --contents {}",
                     kContentsNames[size_t(held)], use, kContentsNames[size_t(part)]);
}

void printInfo(const Level& level, bool asJson) {
  const Json description = describeLevel(level);
  if (asJson) {
    std::cout << jsonText(description, 2);
    return;
  }
  for (const auto& [key, value] : description.items()) {
    const bool isList = key == "markers" || key == "doors" || key == "volumes";
    std::cout << fmt::format("{:<25}{}", key, jsonText(isList ? Json(value.size()) : value, -1));
    if (isList)
      for (const Json& entry : value) std::cout << "  " << jsonText(entry, -1);
  }
}

}  // namespace warren
