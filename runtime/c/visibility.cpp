#include "runtime/c/convert.hpp"

using namespace warren;

static_assert(int{WARREN_ONE_TO_ZERO} == int(DepthRange::OneToZero));
static_assert(int{WARREN_OBJECTS} == int(Grain::Objects));
static_assert(int{WARREN_SPOT_LIGHT} == int(ShadowLight::Kind::Spot));

namespace {

WarrenVisible answerOf(const VisibleSet& set) {
  return {.viewerCell = set.viewerCell(),
          .cells = toC(set.cells()),
          .objects = toC(set.objects()),
          .primitives = viewAs<WarrenVisiblePrimitive>(set.primitives()),
          .primitiveCount = set.primitives().size(),
          .ranges = viewAs<WarrenDrawRange>(set.ranges()),
          .rangeCount = set.ranges().size(),
          .parts = toC(set.parts())};
}

}  // namespace

bool warrenCanSee(const WarrenLevel* level, uint32_t fromCell, uint32_t toCell) {
  return canSee(*level, fromCell, toCell);
}

bool warrenCanSeeBox(const WarrenLevel* level, uint32_t fromCell, WarrenBounds box) {
  return canSeeBox(*level, fromCell, fromC(box));
}

bool warrenFrustumFromCamera(WarrenVec3 eye, WarrenVec3 forward, WarrenVec3 up,
                             float verticalFovDegrees, float aspect, WarrenFrustum* frustum) {
  return deliver(
      Frustum::fromCamera(fromC(eye), fromC(forward), fromC(up), verticalFovDegrees, aspect),
      frustum);
}

WarrenVisibleSet* warrenCreateVisibleSet(const WarrenLevel* level) {
  return new WarrenVisibleSet(*level);
}

void warrenDestroyVisibleSet(WarrenVisibleSet* set) { delete set; }

WarrenVisible warrenGatherFromCell(WarrenVisibleSet* set, uint32_t cell) {
  set->gather(cell);
  return answerOf(*set);
}

WarrenVisible warrenGatherFromCellWithParts(WarrenVisibleSet* set, uint32_t cell,
                                            const WarrenParts* parts) {
  if (!parts) return warrenGatherFromCell(set, cell);
  set->gather(cell, *parts);
  return answerOf(*set);
}

WarrenVisible warrenGatherInFrustum(WarrenVisibleSet* set, const WarrenFrustum* frustum,
                                    WarrenDoors doors) {
  Frustum copy{fromC(frustum->eye), {}, std::min(frustum->planeCount, Frustum::kMaxPlanes)};
  for (size_t i = 0; i < copy.planeCount; ++i)
    copy.planes[i] = {fromC(frustum->planes[i].normal), frustum->planes[i].offset};
  set->gather(copy, fromC(doors));
  return answerOf(*set);
}

bool warrenMayInclude(const WarrenVisibleSet* set, WarrenBounds box) {
  return set->mayInclude(fromC(box));
}

void warrenSetListing(WarrenVisibleSet* set, WarrenGrain grain, uint32_t drawCost) {
  set->setListing({Grain(grain), drawCost});
}

WarrenVisible warrenGatherView(WarrenVisibleSet* set, const float viewProjection[16],
                               WarrenDepthRange depth, WarrenDoors doors) {
  set->gatherView(fromC(viewProjection), DepthRange(depth), fromC(doors));
  return answerOf(*set);
}

WarrenVisible warrenGatherAround(WarrenVisibleSet* set, WarrenBounds eyes, WarrenDoors doors) {
  set->gatherAround(fromC(eyes), fromC(doors));
  return answerOf(*set);
}

WarrenVisible warrenGatherCasters(WarrenVisibleSet* set, const WarrenShadowLight* light,
                                  WarrenDoors doors) {
  set->gatherCasters(
      {ShadowLight::Kind(light->kind), fromC(light->position), fromC(light->direction),
       light->range, light->coneDegrees, fromC(light->receivers)},
      fromC(doors));
  return answerOf(*set);
}

void warrenMayIncludeEach(const WarrenVisibleSet* set, const WarrenBounds* boxes, uint8_t* answers,
                          size_t count) {
  set->mayInclude({viewAs<Bounds>(std::span(boxes, count)), count}, {answers, count});
}

bool warrenMayBeLitBy(const WarrenVisibleSet* view, const WarrenVisibleSet* casters) {
  return view->mayBeLitBy(*casters);
}
