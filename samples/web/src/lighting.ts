import { DirectionalLight, DoubleSide, Light, PointLight, SpotLight } from "three";
import type { Material, Mesh, Scene, Vector3 } from "three";

/** Each takes one of the 16 textures that a shader is sure to have. */
const MOST_SHADOWS = 11;

/** The glTF's own lights with shadows, or plain daylight if it has none. */
export class Lighting {
  /** Those that cast shadows. */
  readonly lamps: (PointLight | SpotLight)[] = [];

  constructor(scene: Scene, meshes: readonly Mesh[]) {
    let isLit = false as boolean;
    scene.traverse((node) => {
      isLit ||= node instanceof Light;
      const isLamp = node instanceof PointLight || node instanceof SpotLight;
      if (isLamp && this.lamps.length < MOST_SHADOWS) this.lamps.push(node);
    });
    scene.environmentIntensity = isLit ? 0.1 : 0.2;
    if (!isLit) scene.add(new DirectionalLight(0xffd9a8, 2).translateX(1.2).translateZ(0.7));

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
}
