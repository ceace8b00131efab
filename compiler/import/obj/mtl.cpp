#include "compiler/import/obj/obj.hpp"
#include "compiler/import/obj/obj_text.hpp"

namespace warren {

std::set<std::string> seeThroughMaterials(std::string_view text) {
  struct Opacity {
    std::optional<double> dissolve, transparency;
    bool isMasked = false;
  };
  std::map<std::string, Opacity> materials;
  Opacity* current = &materials[""];
  for (Statements statements(text); !statements.atEnd();) {
    std::string_view rest = statements.next();
    const std::string keyword = lowerCase(takeWord(rest));
    if (keyword == "newmtl") current = &materials[validUtf8(trimmed(rest))];
    if (keyword == "d") current->dissolve = toReal(takeWord(rest));
    if (keyword == "tr") current->transparency = toReal(takeWord(rest));
    if (keyword == "map_d") current->isMasked = true;
  }

  std::set<std::string> names;
  for (const auto& [name, opacity] : materials) {
    // Exporters disagree about which way Tr runs, so d wins where there are both.
    const double alpha = opacity.dissolve.value_or(1 - opacity.transparency.value_or(0));
    if (!name.empty() && (alpha < 1 || opacity.isMasked)) names.insert(name);
  }
  return names;
}

}  // namespace warren
