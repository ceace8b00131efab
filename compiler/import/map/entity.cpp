#include "compiler/import/map/entity.hpp"

#include <algorithm>

#include "compiler/import/node_graph.hpp"
#include "compiler/support/text.hpp"

namespace warren::map {
namespace {

/// An entity's angles in degrees: the pitch downwards, the yaw from X towards Y, and the roll to
/// the right.
Vec3d anglesOf(const Entity& entity, std::vector<Diagnostic>& diagnostics) {
  if (const auto angles = numbersOf(entity, "angles", 3, diagnostics)) return *angles;
  if (const auto mangle = numbersOf(entity, "mangle", 3, diagnostics)) {
    // A light's mangle has the yaw first, and then the pitch upwards.
    const bool isLight = matchesPattern("light*", entity.value("classname"));
    return isLight ? Vec3d{-mangle->y, mangle->x, mangle->z} : *mangle;
  }
  constexpr double kUp = -1, kDown = -2;
  const double yaw = numbersOf(entity, "angle", 1, diagnostics).value_or(Vec3d{}).x;
  return yaw == kUp ? Vec3d{-90, 0, 0} : yaw == kDown ? Vec3d{90, 0, 0} : Vec3d{0, yaw, 0};
}

}  // namespace

bool Entity::omitsShapes() const { return numberOf(keys, "_omitbrushes", 0) != 0; }

std::string_view Entity::value(const std::string& key) const { return valueIn(keys, key); }

std::string Entity::placeOf(size_t lineWithin) const {
  const std::string place = fmt::format("line {}, entity {}", lineWithin, number);
  return value("classname").empty() ? place : fmt::format("{} ({})", place, value("classname"));
}

Groups::Groups(std::span<const Entity> entities) {
  for (const Entity& entity : entities)
    if (!entity.value("_tb_id").empty()) byId_.emplace(entity.value("_tb_id"), &entity);
}

std::vector<const Entity*> Groups::lineageOf(const Entity& entity) const {
  std::vector lineage = {&entity};
  while (lineage.size() <= kMaxNodeDepth) {
    auto holder = byId_.find(lineage.back()->value("_tb_group"));
    if (holder == byId_.end()) holder = byId_.find(lineage.back()->value("_tb_layer"));
    if (holder == byId_.end() || std::ranges::count(lineage, holder->second) > 0) return lineage;
    lineage.push_back(holder->second);
  }
  throw nestedTooDeeply();
}

bool isOmitted(std::span<const Entity* const> lineage, const Entity& world) {
  const Entity& layer = lineage.back()->value("_tb_type") == "_tb_layer" ? *lineage.back() : world;
  return layer.value("_tb_layer_omit_from_export") == "1";
}

Model::Node nodeFor(std::span<const Entity* const> lineage) {
  const Entity& entity = *lineage[0];
  const std::string classname(entity.value("classname"));
  Model::Node node{classname};
  node.properties = entity.keys;
  if (!entity.hasShapes()) {
    if (!matchesPattern("worldspawn", classname) && !matchesPattern("func_group", classname))
      node.role = Model::Role::Empty;
    return node;
  }

  node.role = Model::Role::Object;
  node.aliases = {classname};
  for (const Entity* member : lineage) {
    std::string_view name = member->value("targetname");
    if (name.empty()) name = member->value("_tb_name");
    if (name.empty()) continue;
    node.aliases.emplace_back(name);
    if (member == &entity) node.name = fmt::format("{}:{}", classname, name);
  }
  return node;
}

std::string_view valueIn(const Properties& keys, const std::string& key) {
  const auto found = keys.find(key);
  return found == keys.end() ? std::string_view() : found->second;
}

std::vector<double> numbersIn(std::string_view value) {
  std::vector<double> numbers;
  for (;;) {
    const double number = toNumber<double>(takeWord(value)).value_or(NAN);
    if (!std::isfinite(number)) return numbers;
    numbers.push_back(number);
  }
}

double numberOf(const Properties& keys, const std::string& key, double absent) {
  const std::vector<double> numbers = numbersIn(valueIn(keys, key));
  return numbers.empty() ? absent : numbers[0];
}

std::optional<Vec3d> numbersOf(const Entity& entity, const std::string& key, int count,
                               std::vector<Diagnostic>& diagnostics) {
  std::string_view rest = trimmed(entity.value(key));
  if (rest.empty()) return {};
  Vec3d numbers;
  for (int i = 0; i < count; ++i) numbers[i] = toNumber<double>(takeWord(rest)).value_or(NAN);
  if (isFinite(numbers) && rest.empty()) return numbers;
  diagnostics.push_back({DiagnosticCode::MalformedKey,
                         fmt::format("{}: its {} \"{}\" is passed over, since it is not {}",
                                     entity.placeOf(entity.line), key, entity.value(key),
                                     count == 1 ? "a number" : "three numbers")});
  return {};
}

Vec3d originOf(const Entity& entity, std::vector<Diagnostic>& diagnostics) {
  return numbersOf(entity, "origin", 3, diagnostics).value_or(Vec3d{});
}

Mat4d facingOf(const Entity& entity, std::vector<Diagnostic>& diagnostics) {
  const Vec3d angles = anglesOf(entity, diagnostics);
  const auto [cosPitch, sinPitch] = cosineAndSine(angles.x);
  const auto [cosYaw, sinYaw] = cosineAndSine(angles.y);
  const auto [cosRoll, sinRoll] = cosineAndSine(angles.z);
  const Vec3d ahead{cosPitch * cosYaw, -sinPitch, -cosPitch * sinYaw};
  const Vec3d levelRight{sinYaw, 0, cosYaw};
  const Vec3d right = levelRight * cosRoll - cross(levelRight, ahead) * sinRoll;
  return Mat4d::fromAxes(right, cross(right, ahead), -ahead);
}

}  // namespace warren::map
