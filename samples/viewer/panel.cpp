#include "samples/viewer/panel.hpp"

#include <imgui.h>

#include "samples/viewer/controls.hpp"

namespace viewer {
namespace {

/// In the source's coordinates.
void showPoint(const char* label, const warren::Level& level, Vec3 point) {
  const auto [x, y, z] = warren::Vec3d(point) + level.info().origin;
  ImGui::Text("%-9s %.2f %.2f %.2f", label, x, y, z);
}

void showVolumes(const Game& game) {
  std::array<uint32_t, 8> found;
  std::string names;
  for (const uint32_t volume :
       std::span(found).first(volumesAt(game.level, game.player.centre(), found).count))
    names.append(names.empty() ? "" : ", ").append(game.level.volume(volume).name);
  ImGui::Text("in        %s%s", names.c_str(), game.player.swims ? ", swimming" : "");
  ImGui::Text("entered   %s", std::string(game.level.volume(game.lastEntered).name).c_str());
}

void showView(const Game& game) {
  const warren::LevelInfo& info = game.level.info();
  showPoint("eye", game.level, game.player.camera.eye);
  if (const uint32_t cell = game.level.locate(game.player.camera.eye); cell != warren::kNone)
    ImGui::Text("cell      %u", cell);
  else
    ImGui::TextUnformatted("cell      none");
  if (info.volumes > 0) showVolumes(game);
  ImGui::Text("reached   %zu of %u cells", game.visible.cells().size(), info.cells);
  ImGui::Text("drawn     %u of %zu triangles", game.trianglesListed(),
              game.level.drawMesh().triangles.size());
  ImGui::Text("draws     %zu", game.visible.ranges().size());
  ImGui::Text("cull %.0f us  move %.1f us  ray %.1f us", game.times.cull, game.times.move,
              game.times.ray);
}

void showSwitches(Game& game) {
  ImGui::Checkbox("F  fly", &game.player.flies);
  ImGui::Checkbox("B  follow from behind", &game.switches.followsFromBehind);
  ImGui::Checkbox("C  colour by cell", &game.switches.coloursCells);
  ImGui::Checkbox("T  colour the detail", &game.switches.coloursDetail);
  ImGui::Checkbox("P  show portals", &game.switches.showsPortals);
  ImGui::Checkbox("V  cull", &game.switches.culls);
  if (bool isFrozen = game.frozen.has_value(); ImGui::Checkbox("X  freeze the culling", &isFrozen))
    game.toggleFreeze();
  ImGui::SliderInt("draw cost", &game.switches.drawCost, 0, 512, "%d",
                   ImGuiSliderFlags_AlwaysClamp);
  ImGui::Checkbox("H  hide this panel", &game.switches.hidesPanel);
}

// The level's names are followed by a NUL.
void showHit(const Game& game) {
  if (!game.pointedAt) return ImGui::TextUnformatted("nothing");
  const warren::RayHit& hit = *game.pointedAt;
  ImGui::Text("object    %s", game.level.objectName(hit.object).data());
  ImGui::Text("material  %s", game.level.materialName(hit.material).data());
  for (const warren::PropertyList& properties :
       {game.level.objectProperties(hit.object), game.level.materialProperties(hit.material)})
    for (uint32_t index = 0; index < properties.size(); ++index)
      ImGui::Text("%-9s %s", properties[index].key.data(), properties[index].value.data());
  ImGui::Text("triangle  %u, %s", hit.triangle, hit.front ? "front" : "back");
  ImGui::Text("u, v      %.3f %.3f", hit.u, hit.v);
  showPoint("point", game.level, hit.point);
  ImGui::Text("normal    %.2f %.2f %.2f", hit.normal.x + 0, hit.normal.y + 0, hit.normal.z + 0);
  ImGui::Text("distance  %.2f m", distance(game.player.camera.eye, hit.point));
}

void showDoors(Game& game) {
  for (Door& door : game.doors) {
    ImGui::PushID(int(door.part));
    ImGui::Checkbox("##open", &door.wantsOpen);
    ImGui::SameLine();
    ImGui::TextUnformatted(game.level.doorName(door.part).data());
    ImGui::PopID();
  }
}

}  // namespace

void showPanel(Game& game) {
  ImGui::SetNextWindowPos({12, 12}, ImGuiCond_Once);
  ImGui::SetNextWindowSize({290, 0});
  if (ImGui::Begin("warren")) {
    showView(game);
    ImGui::Separator();
    showSwitches(game);
    if (ImGui::CollapsingHeader("Pointing at", ImGuiTreeNodeFlags_DefaultOpen)) showHit(game);
    if (!game.doors.empty() && ImGui::CollapsingHeader("Open doors")) showDoors(game);
    if (ImGui::CollapsingHeader("Controls", ImGuiTreeNodeFlags_DefaultOpen))
      ImGui::TextUnformatted(kControls);
  }
  ImGui::End();
}

}  // namespace viewer
