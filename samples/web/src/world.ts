import { Color, Mesh, Scene, Texture } from "three";
import type { Camera, Material, Object3D, Vector3 } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { Level, List } from "warren";
import type { Volume } from "warren";
import { SceneCuller } from "warren/three";
import type { LevelFiles } from "./files.js";
import { Glow } from "./glow.js";
import { Lighting } from "./lighting.js";
import { Lift, numberOf, SwingDoor } from "./moving-parts.js";
import { messageOf } from "./page.js";
import { Ripples } from "./ripples.js";

/** In metres. */
const DOOR_REACH = 2.5;

const gltfLoader = new GLTFLoader()
  .setDRACOLoader(new DRACOLoader().setDecoderPath("draco/"))
  .setMeshoptDecoder(MeshoptDecoder);

/** Says which file is at fault. */
async function blaming<Result>(file: File, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (cause) {
    throw new Error(`${file.name}: ${messageOf(cause)}`, { cause });
  }
}

/** What GLTFLoader made of one of the file's `nodes`. */
function nodesAt(gltf: GLTF, index: number): Object3D[] {
  const found: Object3D[] = [];
  gltf.scene.traverse((node) => {
    if (gltf.parser.associations.get(node)?.nodes === index) found.push(node);
  });
  return found;
}

/** A level, and the scene that shows it. */
export class World {
  readonly level: Level;
  readonly culler: SceneCuller;
  readonly scene = new Scene();
  /** Those that can be drawn. */
  readonly meshes: Mesh[] = [];
  readonly lighting: Lighting;
  readonly movingParts: readonly (SwingDoor | Lift)[];
  readonly #doors: readonly SwingDoor[];
  readonly #glows: readonly Glow[];
  readonly #ripples: Ripples;
  readonly #volumes = new List<number>();

  static async open({ glb, wrn }: LevelFiles): Promise<World> {
    const gltf = await blaming(glb, gltfLoader.parseAsync(await glb.arrayBuffer(), ""));
    const level = await blaming(wrn, Level.fromBytes(await wrn.arrayBuffer()));
    try {
      return new World(level, gltf, await blaming(wrn, SceneCuller.create(level, gltf)));
    } catch (error) {
      level.dispose();
      throw error;
    }
  }

  private constructor(level: Level, gltf: GLTF, culler: SceneCuller) {
    this.level = level;
    this.culler = culler;
    this.scene.background = new Color(0x8fb4d6);
    gltf.scene.position.sub(level.info.origin);
    this.scene.add(gltf.scene).updateMatrixWorld();
    gltf.scene.traverse((node) => {
      if (node instanceof Mesh && node.layers.isEnabled(0)) this.meshes.push(node as Mesh);
    });
    const parts = level.useParts();
    this.#doors = parts
      .filter((part) => part.isDoor)
      .map((part) => new SwingDoor(part, culler.doors[part.index], this.scene));
    this.lighting = new Lighting(this.scene, this.meshes);
    const lifts = parts
      .filter((part) => !part.isDoor && numberOf(part, "rise") !== undefined)
      .map((part) => {
        const nodes = nodesAt(gltf, level.objects[part.object].node);
        // It seldom rests, and its shadows would have to be drawn anew in every frame.
        for (const node of nodes) node.traverse((each) => (each.castShadow = false));
        return new Lift(part, nodes, this.scene);
      });
    this.movingParts = [...this.#doors, ...lifts];
    this.#glows = this.lighting.lamps.map((lamp) => new Glow(lamp));
    this.#ripples = new Ripples(this.meshes);
  }

  cull(camera: Camera): void {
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

  /** One that is within reach, and not behind a wall. */
  doorNear(eye: Vector3): SwingDoor | undefined {
    return this.#doors.find(({ middle, part }) => {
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
