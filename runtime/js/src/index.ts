export type { Body } from "./body.js";
export { ALL_LAYERS, DEFAULT_LAYER, SKY_LAYER } from "./collider.js";
export type { Collider, Filter, RayFilter, VolumeFilter } from "./collider.js";
export type {
  Cell,
  DrawMesh,
  LevelInfo,
  LevelMaterial,
  LevelObject,
  Marker,
  Portal,
  Properties,
  Volume,
} from "./contents.js";
export type { Door } from "./door.js";
export { NONE, Vector } from "./geometry.js";
export type { Box, Matrix, Vec3 } from "./geometry.js";
export { Contact, NearestPoint, RayHit, SweepHit, VolumeCrossing } from "./hits.js";
export type { SurfacePoint } from "./hits.js";
export { Level } from "./level.js";
export { LevelError } from "./level-error.js";
export type { LevelErrorCode } from "./level-error.js";
export type { PointLight, ShadowLight, SpotLight, Sun } from "./light.js";
export { List } from "./list.js";
export { Ground, Move, Mover } from "./mover.js";
export type { Character, Touch } from "./mover.js";
export type { Part } from "./part.js";
export { Shape } from "./shape.js";
export { SoundListener, SoundPath } from "./sound.js";
export { TextureCoordinates, Triangle } from "./triangle.js";
export type { SurfaceKind } from "./triangle.js";
export { VisibleSet } from "./visible-set.js";
export type { DepthRange, DrawRange, Listing, VisiblePrimitive } from "./visible-set.js";
