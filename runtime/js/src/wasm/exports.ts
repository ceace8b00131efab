// The C API as WebAssembly calls it. A struct is passed by its address, and one that is returned is
// written to an address that comes first. The build exports each function that is named here.

/** A place in the module's memory, in bytes. 0 is null. */
export type Address = number;

type In = Address;
type Out = Address;
type Bool = 0 | 1;

// prettier-ignore
export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  aligned_alloc(alignment: number, size: number): Address;
  free(block: Address): void;

  warrenViewLevel(bytes: In, size: number, error: Out): Address;
  warrenCloseLevel(level: In): void;
  warrenLevelInfo(info: Out, level: In): void;
  warrenTriangle(triangle: Out, level: In, index: number): void;
  warrenDrawMesh(mesh: Out, level: In): void;
  warrenTextureCoordinates(level: In, triangle: number, u: number, v: number, found: Out): Bool;
  warrenObjectName(level: In, object: number): Address;
  warrenObjectBounds(bounds: Out, level: In, object: number): void;
  warrenObjectSource(source: Out, level: In, object: number): void;
  warrenObjectProperties(list: Out, level: In, object: number): void;
  warrenMaterialName(level: In, material: number): Address;
  warrenMaterialSource(source: Out, level: In, material: number): void;
  warrenMaterialProperties(list: Out, level: In, material: number): void;
  warrenDoorName(level: In, door: number): Address;
  warrenMarker(marker: Out, level: In, index: number): void;
  warrenProperty(property: Out, list: In, index: number): void;

  warrenPart(part: Out, level: In, index: number): void;
  warrenCreateParts(level: In): Address;
  warrenDestroyParts(parts: In): void;
  warrenPlacePart(parts: In, part: number, placement: In): Bool;
  warrenSwitchPartOff(parts: In, part: number): void;
  warrenPartState(state: Out, parts: In, part: number): void;
  warrenPartsAsDoors(doors: Out, parts: In): void;

  warrenCell(cell: Out, level: In, index: number): void;
  warrenPointInCell(level: In, cell: number, point: Out): Bool;
  warrenPortal(portal: Out, level: In, index: number): void;
  warrenLocate(level: In, point: In): number;
  warrenCellsAlong(written: Out, level: In, from: In, to: In, cells: Out, capacity: number): void;
  warrenCellsTouching(written: Out, level: In, box: In, cells: Out, capacity: number): void;
  warrenPassesThrough(level: In, portal: number, from: In, to: In): Bool;
  warrenAreConnected(level: In, cellA: number, cellB: number, doors: In): Bool;

  warrenCastRay(collider: In, from: In, to: In, filter: In, sides: number, hit: Out): Bool;
  warrenIsBlocked(collider: In, from: In, to: In, filter: In, sides: number): Bool;
  warrenCastRayAll(written: Out, collider: In, from: In, to: In, filter: In, sides: number,
                   hits: Out, capacity: number): void;
  warrenSweep(collider: In, shape: In, from: In, to: In, filter: In, hit: Out): Bool;
  warrenOverlaps(collider: In, shape: In, position: In, filter: In): Bool;
  warrenFindContacts(written: Out, collider: In, shape: In, position: In, filter: In,
                     contacts: Out, capacity: number): void;
  warrenFindTriangles(written: Out, collider: In, shape: In, position: In, filter: In,
                      triangles: Out, capacity: number): void;
  warrenClosestPoint(collider: In, point: In, maxDistance: number, filter: In, nearest: Out): Bool;

  warrenDefaultCharacter(character: Out): void;
  warrenCreateMover(colliders: In, count: number, character: In, filter: In): Address;
  warrenDestroyMover: (mover: In) => void;
  warrenSetCollider(mover: In, index: number, collider: In): void;
  warrenSetBodies(mover: In, bodies: In, count: number, self: number): void;
  warrenMove(move: Out, mover: In, position: In, motion: In): void;
  warrenCarry(move: Out, mover: In, position: In, index: number, from: In, to: In): void;
  warrenCarryByPart(move: Out, mover: In, position: In, part: number, from: In, to: In): void;
  warrenSlide(move: Out, mover: In, position: In, motion: In): void;
  warrenStepUp(mover: In, position: In, motion: In, ground: In, move: Out): Bool;
  warrenStickToGround(mover: In, position: In, move: Out): Bool;
  warrenFindGround(mover: In, position: In, reach: number, ground: Out): Bool;
  warrenLeaveOverlap(mover: In, position: In, freed: Out): Bool;

  warrenCanSee(level: In, fromCell: number, toCell: number): Bool;
  warrenCanSeeBox(level: In, fromCell: number, box: In): Bool;
  warrenCreateVisibleSet(level: In): Address;
  warrenDestroyVisibleSet: (set: In) => void;
  warrenSetListing(set: In, grain: number, drawCost: number): void;
  warrenGatherFromCellWithParts(visible: Out, set: In, cell: number, parts: In): void;
  warrenGatherView(visible: Out, set: In, viewProjection: In, depth: number, doors: In): void;
  warrenGatherAround(visible: Out, set: In, eyes: In, doors: In): void;
  warrenGatherCasters(visible: Out, set: In, light: In, doors: In): void;
  warrenMayInclude(set: In, box: In): Bool;
  warrenMayBeLitBy(view: In, casters: In): Bool;

  warrenVolume(volume: Out, level: In, index: number): void;
  warrenVolumesAt(written: Out, collider: In, shape: In, position: In, layers: number,
                  volumes: Out, capacity: number): void;
  warrenCrossVolumes(written: Out, collider: In, shape: In, from: In, to: In, layers: number,
                     crossings: Out, capacity: number): void;
  warrenMayIncludeVolume(set: In, volume: number): Bool;

  warrenCreateSoundSurvey(level: In): Address;
  warrenDestroySoundSurvey: (survey: In) => void;
  warrenCreateSoundListenerFrom(survey: In): Address;
  warrenDestroySoundListener: (listener: In) => void;
  warrenListen(listener: In, position: In, range: number, doors: In, doorCost: number): void;
  warrenHear(listener: In, source: In, path: Out): Bool;
}
