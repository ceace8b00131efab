#include "compiler/import/rules.hpp"

#include <algorithm>

#include "common/surface_kinds.hpp"
#include "compiler/support/text.hpp"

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

void matchObject(std::span<const Rule> rules, std::string_view name, const Model::Node& node,
                 RuleMatches& matches) {
  for (size_t i = 0; i < rules.size(); ++i) {
    auto fits = [&](std::string_view text) { return matchesPattern(rules[i].object, text); };
    if (fits(name) || std::ranges::any_of(node.aliases, fits)) matches[i] = true;
  }
}

std::vector<const Rule*> rulesFor(std::span<const Rule> rules, const RuleMatches& matches,
                                  std::string_view material) {
  std::vector<const Rule*> applying;
  for (size_t i = 0; i < rules.size(); ++i)
    if (matches[i] && matchesPattern(rules[i].material, material)) applying.push_back(&rules[i]);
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
    const Attributes ofRule{rule->kind, rule->layers, rule->twoSided, rule->isStructure};
    given.overrideWith(rule->material == "*" ? forWholeObject(ofRule) : ofRule);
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
