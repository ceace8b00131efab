import { Color, Mesh, Scene, Texture } from "three";
import type { Camera, Material, Vector3 } from "three";
import { List } from "warren";
import type { Level, Volume } from "warren";
import { Door } from "./doors.js";
import { Glow } from "./glow.js";
import { Lighting } from "./lighting.js";
import { machineOf } from "./machines.js";
import type { Culler, Model, Placing } from "./model.js";
import type { MovingPart } from "./moving-parts.js";
import { Ripples } from "./ripples.js";

/** In metres. */
const DOOR_REACH = 2.5;

/** A level, and the scene that shows it. The scene's space is the level's. */
export class World {
  readonly level: Level;
  readonly culler: Culler;
  readonly scene = new Scene();
  /** Those that can be drawn. */
  readonly meshes: Mesh[] = [];
  readonly lighting: Lighting;
  readonly movingParts: readonly MovingPart[];
  readonly #doors: readonly Door[];
  readonly #glows: readonly Glow[];
  readonly #ripples: Ripples;
  readonly #volumes = new List<number>();

  /** It rejects if the level was not compiled from the model with that placing. */
  static async create(level: Level, model: Model, placing: Placing): Promise<World> {
    const { root } = model;
    root.scale.setScalar(placing.scale);
    root.rotation.x = placing.up === "z" ? -Math.PI / 2 : 0;
    root.position.sub(level.info.origin);
    root.updateMatrixWorld();
    return new World(level, model, await model.createCuller(level, placing));
  }

  private constructor(level: Level, model: Model, culler: Culler) {
    this.level = level;
    this.culler = culler;
    this.scene.background = new Color(0x8fb4d6);
    this.scene.add(model.root);
    model.root.traverse((node) => {
      if (node instanceof Mesh && node.layers.isEnabled(0)) this.meshes.push(node as Mesh);
    });
    this.lighting = new Lighting(this.scene, this.meshes);
    this.movingParts = level.useParts().flatMap((part) => {
      const nodes = part.isDoor
        ? (culler.doors.at(part.index) ?? [])
        : model.nodesOf(level.objects[part.object]);
      // A map's area portal is a door with nothing to show. It is left open.
      return nodes.length > 0 ? (machineOf(part, nodes, this.scene) ?? []) : [];
    });
    this.#doors = this.movingParts.filter((part) => part instanceof Door);
    this.#glows = this.lighting.lamps.map((lamp) => new Glow(lamp));
    this.#ripples = new Ripples(this.meshes);
  }

  /** Call it before each render. */
  prepareFor(camera: Camera): void {
    this.lighting.follow(camera.position);
    this.culler.update(camera);
    for (const glow of this.#glows) glow.cull(this.culler);
  }

  /** A volume round a point that has this custom property. */
  volumeAt(point: Vector3, property: string): Volume | undefined {
    for (const index of this.level.volumesAt(point, null, this.#volumes))
      if (this.level.volumes[index].properties.has(property)) return this.level.volumes[index];
    return undefined;
  }

  animate(seconds: number): void {
    this.#ripples.drift(seconds);
    for (const part of this.movingParts) part.advance(seconds);
    for (const door of this.#doors) if (door.hasMoved) this.lighting.redrawShadows(door.middle);
  }

  /** Those that are within reach, and not behind a wall. A double door is two. */
  doorsNear(eye: Vector3): Door[] {
    return this.#doors.filter(({ middle, part }) => {
      if (middle.distanceTo(eye) > DOOR_REACH) return false;
      const hit = this.level.castRay(eye, middle);
      return !hit || hit.part === part.index;
    });
  }

  dispose(): void {
    this.level.dispose();
    this.lighting.dispose();
    for (const { geometry, material } of this.meshes) {
      geometry.dispose();
      (material as Material).dispose();
      for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
    }
  }
}
