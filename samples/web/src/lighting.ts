import {
  Box3,
  DirectionalLight,
  DoubleSide,
  HemisphereLight,
  MathUtils,
  PointLight,
  Sphere,
  SpotLight,
  Vector3,
} from "three";
import type { Material, Mesh, Scene } from "three";
import { meanAlbedo } from "./albedo.js";

/** Each takes one of the 16 textures that a shader is sure to have. */
const MOST_SHADOWS = 11;
/** Exporters disagree about units by a factor of hundreds, so lights are held to what the eye expects. */
const BRIGHTEST = { candelas: 150, lux: 1.5 };
const DIMMEST_LUX = 0.3;
/** A level that is darker than this gets more daylight, up to so many times as much. */
const DARK = { albedo: 0.2, mostGain: 4 };

type Lamp = PointLight | SpotLight;

/** Whether three in four of the meshes have their middle near enough to a lamp to be seen by it. */
function lightMostOf(lamps: readonly Lamp[], meshes: readonly Mesh[]): boolean {
  const reaches = lamps.map((lamp) => {
    const radius = Math.min(lamp.distance || Infinity, Math.sqrt(lamp.intensity / DIMMEST_LUX));
    return new Sphere(lamp.getWorldPosition(new Vector3()), radius);
  });
  const lit = meshes.filter((mesh) => {
    const middle = new Box3().setFromObject(mesh).getCenter(new Vector3());
    return reaches.some((reach) => reach.containsPoint(middle));
  });
  return lit.length > 0.75 * meshes.length;
}

/**
 * A model's own lights, with shadows if they are few. If they leave much of it dark, or are too many
 * to be all on, it gets daylight too.
 */
export class Lighting {
  /** Those that cast shadows. */
  readonly lamps: Lamp[];
  /** Those of which only the nearest are on. */
  readonly #crowd: { lamp: Lamp; place: Vector3 }[];
  /** It is carried with the eye, and tells a near wall from a far one that faces the same way. */
  readonly #lantern = new PointLight(0xfff1dd, 2, 0, 0.7);

  constructor(scene: Scene, meshes: readonly Mesh[]) {
    const lamps: Lamp[] = [];
    scene.traverse((node) => {
      if (node instanceof DirectionalLight)
        node.intensity = Math.min(node.intensity, BRIGHTEST.lux);
      if (node instanceof PointLight || node instanceof SpotLight) lamps.push(node);
    });
    for (const lamp of lamps) lamp.intensity = Math.min(lamp.intensity, BRIGHTEST.candelas);
    const areFew = lamps.length <= MOST_SHADOWS;
    this.lamps = areFew ? lamps : [];
    this.#crowd = (areFew ? [] : lamps).map((lamp) => ({
      lamp,
      place: lamp.getWorldPosition(new Vector3()),
    }));

    scene.environmentIntensity = 0.1;
    if (!lightMostOf(this.lamps, meshes)) this.#addDaylight(scene, meshes);

    for (const lamp of this.lamps) {
      lamp.castShadow = true;
      lamp.shadow.camera.near = 0.1;
      Object.assign(lamp.shadow, { autoUpdate: false, normalBias: 0.05, bias: -0.0002, radius: 2 });
    }
    for (const mesh of meshes) {
      const material = mesh.material as Material;
      // A room is often a single skin of faces, and must still keep its light in.
      material.shadowSide = DoubleSide;
      mesh.castShadow = !material.transparent;
      mesh.receiveShadow = true;
    }
    this.redrawShadows();
  }

  follow(eye: Vector3): void {
    this.#lantern.position.copy(eye);
    this.#crowd.sort((a, b) => a.place.distanceToSquared(eye) - b.place.distanceToSquared(eye));
    for (const [rank, { lamp }] of this.#crowd.entries()) lamp.visible = rank < MOST_SHADOWS;
  }

  /** Those that may reach a place where something has moved, or else all. */
  redrawShadows(place?: Vector3): void {
    const margin = 2; // metres
    for (const lamp of this.lamps) {
      const distance = place?.distanceTo(lamp.getWorldPosition(place.clone())) ?? 0;
      if (lamp.distance === 0 || distance < lamp.distance + margin) lamp.shadow.needsUpdate = true;
    }
  }

  dispose(): void {
    for (const lamp of this.lamps) lamp.dispose();
  }

  /** It casts no shadows, and gives each of the six ways that a face can look a shade of its own. */
  #addDaylight(scene: Scene, meshes: readonly Mesh[]): void {
    const sun = new DirectionalLight(0xffe6c4, 1.8);
    const counter = new DirectionalLight(0xc4d8ff, 0.7);
    sun.position.set(0.9, -0.1, 0.4);
    counter.position.set(-0.3, -0.1, -0.9);
    const lights = [sun, counter, new HemisphereLight(0xc9d6e8, 0x8a7d6c, 1.2), this.#lantern];
    const gain = MathUtils.clamp(DARK.albedo / meanAlbedo(meshes), 1, DARK.mostGain);
    for (const light of lights) light.intensity *= gain;
    scene.add(...lights);
  }
}
