// three.js's own WebGLRenderer, on a context that draws nothing, and a judge of what it submits.
import assert from "node:assert/strict";
import { InstancedMesh, Matrix4, Mesh, Raycaster, Vector2, WebGLRenderer } from "three";
import type { Camera, Object3D } from "three";
import type { SceneCuller } from "warren/three";

// Older releases know WebGL 2 by the name of the context's class.
function WebGL2RenderingContext(): void {}
Object.assign(globalThis, { WebGL2RenderingContext });

const ANSWERS: Record<string, unknown> = {
  constructor: WebGL2RenderingContext,
  getParameter: (name: string) => (name.endsWith("VERSION") ? "WebGL 2.0" : 16),
  getShaderPrecisionFormat: () => ({ precision: 23 }),
  getProgramParameter: () => 0,
  getSupportedExtensions: () => [],
};

export function createRenderer(): WebGLRenderer {
  const context = new Proxy(ANSWERS, {
    get: (known, name: string) => (known[name] ??= /^[A-Z]/.test(name) ? name : () => ({})),
  });
  const canvas = { width: 8, height: 8, style: {}, addEventListener() {} };
  const renderer = new WebGLRenderer({ canvas, context } as object);
  renderer.debug.checkShaderErrors = false;
  return renderer;
}

export interface Draw {
  readonly mesh: Mesh;
  readonly camera: Camera;
  /** A plain mesh for each instance, with just the triangles that were submitted. */
  readonly copies: Mesh[];
  readonly triangles: number;
}

function record(mesh: Mesh, camera: Camera): Draw {
  const geometry = mesh.geometry.clone();
  const { index, attributes, drawRange } = geometry;
  const instances =
    mesh instanceof InstancedMesh
      ? Array.from({ length: mesh.count }, (_, i) =>
          new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i),
        )
      : [new Matrix4()];
  const copies = instances.map((instance) => {
    const copy = new Mesh(geometry, mesh.material);
    copy.matrixWorld.multiplyMatrices(mesh.matrixWorld, instance);
    return Object.assign(copy, { name: mesh.name });
  });
  const corners = Math.min((index ?? attributes.position).count, drawRange.count);
  return { mesh, camera, copies, triangles: (copies.length * corners) / 3 };
}

export const renderer = createRenderer();
let draws: Draw[] = [];
const submit = renderer.renderBufferDirect.bind(renderer);
renderer.renderBufferDirect = (camera, scene, geometry, material, object, group) => {
  if (object instanceof Mesh) draws.push(record(object as Mesh, camera));
  submit(camera, scene, geometry, material, object, group);
};

/** Renders the scene that a node is in. The draws of shadow maps are among the answer. */
export function render(node: Object3D, camera: Camera): Draw[] {
  if (node.parent) return render(node.parent, camera);
  draws = [];
  renderer.render(node, camera);
  return draws;
}

export function drawnBy(camera: Camera, node: Object3D): Object3D[] {
  return render(node, camera).map(({ mesh }) => mesh);
}

export function countTriangles(some: readonly Draw[]): number {
  return some.reduce((sum, { triangles }) => sum + triangles, 0);
}

/** three.js's own raycaster is the judge of what is in sight. */
export function assertSameSight(culled: readonly Draw[], all: readonly Draw[], eye: Camera): void {
  const [some, every] = [culled, all].map((list) =>
    list.filter(({ camera }) => camera === eye).flatMap(({ copies }) => copies),
  );
  const raycaster = new Raycaster();
  for (let x = -0.97; x < 1; x += 0.06)
    for (let y = -0.97; y < 1; y += 0.12) {
      raycaster.setFromCamera(new Vector2(x, y), eye);
      const [seen, wanted] = [some, every].map((list) =>
        raycaster.intersectObjects(list, false).at(0),
      );
      if (wanted && !(Math.abs((seen?.distance ?? NaN) - wanted.distance) < 1e-6))
        assert.fail(`${wanted.object.name} is lost from ${eye.position.toArray().join()}`);
    }
}

/** Returns how many triangles were culled. */
export function assertNothingLost(culler: SceneCuller, camera: Camera, node: Object3D): number {
  culler.enabled = false;
  culler.update(camera);
  const all = render(node, camera);
  culler.enabled = true;
  culler.update(camera);
  const culled = render(node, camera);
  assertSameSight(culled, all, camera);
  return countTriangles(all) - countTriangles(culled);
}
