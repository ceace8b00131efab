// Draws a level from many cameras with the culler and without. It runs in the browser.
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Level } from "warren";
import { SceneCuller } from "warren/three";

export interface Job {
  readonly scale: number;
  /** Each is an eye, and then the direction in which it looks. */
  readonly cameras: readonly (readonly number[])[];
  /** Pixels are compared from so many of them, and from a third as many that orbit. */
  readonly pictures: number;
}

const [WIDTH, HEIGHT] = [320, 180];

async function openBench({ scale, cameras, pictures }: Job) {
  const level = await Level.load("level.wrn");
  const gltf = await new GLTFLoader()
    .setDRACOLoader(new DRACOLoader().setDecoderPath("./"))
    .setMeshoptDecoder(MeshoptDecoder)
    .loadAsync("level.glb");
  gltf.scene.scale.setScalar(scale);
  gltf.scene.traverse((node) => (node.castShadow = node.receiveShadow = true));
  const culler = await SceneCuller.create(level, gltf, { scale });

  const { center, radius } = new THREE.Box3()
    .setFromObject(gltf.scene)
    .getBoundingSphere(new THREE.Sphere());
  const sun = new THREE.DirectionalLight(0xffffff, 2);
  sun.position.set(0.4, 0.8, 0.3).multiplyScalar(radius).add(center);
  sun.target.position.copy(center);
  sun.shadow.camera = new THREE.OrthographicCamera(-radius, radius, radius, -radius, 0, 2 * radius);
  sun.castShadow = true;
  const sky = new THREE.HemisphereLight(0xffffff, 0x404060, 2);
  const scene = new THREE.Scene().add(gltf.scene, sun, sun.target, sky);
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(WIDTH, HEIGHT);
  const camera = new THREE.PerspectiveCamera(60, WIDTH / HEIGHT, 0.05, 4 * radius);
  const aim = ([x, y, z, dx, dy, dz]: readonly number[]) => {
    camera.position.set(x, y, z);
    camera.lookAt(x + dx, y + dy, z + dz);
  };
  const draw = (isCulling: boolean) => {
    culler.enabled = isCulling;
    culler.update(camera);
    renderer.render(scene, camera);
  };

  const countDiffering = (viewpoint: readonly number[]) => {
    aim(viewpoint);
    const [on, off] = [true, false].map((isCulling) => {
      draw(isCulling);
      const gl = renderer.getContext();
      const bytes = new Uint8Array(4 * WIDTH * HEIGHT);
      gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      return new Uint32Array(bytes.buffer);
    });
    return on.filter((pixel, index) => pixel !== off[index]).length;
  };
  const orbit = Array.from({ length: Math.ceil(pictures / 3) }, (_, i) => {
    const offset = new THREE.Vector3().setFromSphericalCoords(radius, 0.6 + (i % 3) / 2, 2.4 * i);
    return [...center.clone().add(offset), ...offset.negate()];
  });

  return {
    revision: THREE.REVISION,

    /** Gives the number of pixels that differ in each view, with shadows. */
    comparePixels() {
      renderer.shadowMap.enabled = true;
      return {
        walking: cameras.slice(0, pictures).map(countDiffering),
        orbiting: orbit.map(countDiffering),
      };
    },

    /** Gives the mean of a frame. Only the counts matter, so from now on nothing is drawn. */
    countTriangles() {
      renderer.shadowMap.enabled = false;
      const nothing = () => undefined;
      Object.assign(renderer.getContext(), {
        drawArrays: nothing,
        drawElements: nothing,
        drawArraysInstanced: nothing,
        drawElementsInstanced: nothing,
      });
      const idle = new Set<string | null>();
      const [off, on] = [false, true].map((isCulling) =>
        cameras.reduce((sum, viewpoint) => {
          aim(viewpoint);
          draw(isCulling);
          if (isCulling) idle.add(culler.status.idle);
          return sum + renderer.info.render.triangles / cameras.length;
        }, 0),
      );
      idle.delete(null);
      renderer.getContext().finish();
      return {
        on: Math.round(on),
        off: Math.round(off),
        share: (on / off).toFixed(3),
        idle: [...idle],
      };
    },

    /** `withRender` adds the culler's own work in a render, which the scene's callbacks do. */
    updateForEachCamera(withRender: boolean) {
      const given = [renderer, scene, camera] as unknown as Parameters<typeof scene.onBeforeRender>;
      for (const viewpoint of cameras) {
        aim(viewpoint);
        culler.update(camera);
        if (!withRender) continue;
        scene.onBeforeRender(...given);
        scene.onAfterRender(...given);
      }
    },
  };
}

declare global {
  var openCullingBench: typeof openBench;
}
globalThis.openCullingBench = openBench;
