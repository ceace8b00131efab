#include "compiler/import/rules.hpp"

#include <algorithm>
#include <map>

#include "common/surface_kinds.hpp"

namespace warren {
namespace {

/// What a face becomes when its whole object is given a kind. A face that its format never draws,
/// such as a map's skip, stays undrawn.
SurfaceKind kindFromObject(SurfaceKind given, const Attributes& implied) {
  const bool isOccluder = implied.kind == SurfaceKind::Occluder;
  const bool isHidden =
      isOccluder || implied.kind == SurfaceKind::Clip || implied.kind == SurfaceKind::Ignored;
  if (!isHidden || !isDrawn(given)) return given;
  if (isOccluder && blocksSight(given)) return SurfaceKind::Occluder;
  return collides(given) ? SurfaceKind::Clip : SurfaceKind::Ignored;
}

}  // namespace

RuleSet::RuleSet(std::span<const Rule> rules) {
  std::map<std::string_view, std::vector<const Rule*>> byObject;
  for (const Rule& rule : rules) byObject[rule.object].push_back(&rule);
  std::vector<std::string_view> objects;
  for (const auto& [object, members] : byObject) {
    std::vector<std::string_view> materials(members.size());
    std::ranges::transform(members, materials.begin(), &Rule::material);
    groups_.push_back({members, PatternIndex(std::move(materials))});
    objects.push_back(object);
  }
  objects_ = PatternIndex(std::move(objects));
}

void RuleSet::matchObject(std::string_view name, const Model::Node& node,
                          RuleMatches& matches) const {
  std::ranges::copy(objects_.find(name), back_inserter(matches));
  for (const std::string& alias : node.aliases)
    std::ranges::copy(objects_.find(alias), back_inserter(matches));
  std::ranges::sort(matches);
  matches.erase(std::unique(matches.begin(), matches.end()), matches.end());
}

std::vector<const Rule*> RuleSet::rulesFor(const RuleMatches& matches,
                                           std::string_view material) const {
  std::vector<const Rule*> applying;
  for (const uint32_t group : matches)
    for (const uint32_t place : groups_[group].materials.find(material))
      applying.push_back(groups_[group].rules[place]);
  std::ranges::sort(applying);  // Addresses follow the rules' order.
  return applying;
}

Attributes forWholeObject(Attributes attributes) {
  if (attributes.kind == SurfaceKind::Solid || attributes.isStructure == true)
    attributes.isPart = false;
  if (attributes.kind == SurfaceKind::Part) attributes.isPart = true;
  return attributes;
}

Resolution resolveAttributes(const Attributes& implied, Attributes given,
                             std::span<const Rule* const> rules) {
  bool isKindByMaterial = false;
  for (const Rule* rule : rules) {
    Attributes ofRule{rule->kind, rule->layers, rule->twoSided, rule->isStructure};
    if (rule->material == "*") ofRule = forWholeObject(ofRule);
    given.overrideWith(ofRule);
    if (rule->kind) isKindByMaterial = rule->material != "*";
  }
  Attributes attributes = implied;
  attributes.overrideWith(given);
  if (given.kind && !isKindByMaterial) attributes.kind = kindFromObject(*given.kind, implied);
  // Sky is asked for to seal a level, which a part cannot do.
  if (given.kind == SurfaceKind::Sky) attributes.isPart = false;

  const SurfaceKind plain = attributes.plainKind().value_or(SurfaceKind::Solid);
  const bool isGlass = plain == SurfaceKind::SeeThrough;
  const bool hidesNothing =
      isGlass || plain == SurfaceKind::Clip || plain == SurfaceKind::Decoration;
  // The glass and the undrawn faces of an object that is made a part stay what they are.
  if (given.kind == SurfaceKind::Part && !isKindByMaterial && (hidesNothing || !isDrawn(plain)))
    attributes.kind = plain;
  // A rule that makes a door of an undrawn material means it to stand for an opaque leaf.
  const bool isClear = isKindByMaterial ? isGlass : hidesNothing;
  return {attributes, given.kind, isKindByMaterial,
          attributes.kind == SurfaceKind::Door && isClear};
}

}  // namespace warren
