// What real pages do with a scene. The culler follows it, or draws more and says why.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as THREE from "three";
import { BoxGeometry, Group, Mesh, MeshBasicMaterial, Plane, Raycaster, Scene } from "three";
import type { MeshStandardMaterial, Object3D } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { MeshBVH } from "three-mesh-bvh";
import { Level } from "warren";
import { SceneCuller } from "warren/three";
import { assertNear, at, cameraAt } from "./support/checks.js";
import { CUBE, GltfWriter } from "./support/gltf.js";
import { compile, HOUSE, openHouse } from "./support/house.js";
import * as drawing from "./support/renderer.js";

const { assertNothingLost, countTriangles, drawnBy, render, renderer } = drawing;
type Wall = Mesh<THREE.BufferGeometry, MeshStandardMaterial>;

const camera = cameraAt(at(0.5, 1.5, 2), at(20, 1.5, 2));

async function load(glb = HOUSE, wrn?: Uint8Array) {
  const level = await (wrn ? Level.fromBytes(wrn) : openHouse());
  const gltf = await new GLTFLoader().parseAsync(glb.buffer, "");
  const scene = new Scene().add(gltf.scene);
  const named = (name: string) => (scene.getObjectByName(name) ?? assert.fail(name)) as Wall;
  return { level, gltf, scene, named };
}

async function setUp(glb = HOUSE, wrn?: Uint8Array) {
  const page = await load(glb, wrn);
  return { ...page, culler: await SceneCuller.create(page.level, page.gltf) };
}

/** Four rooms in a row as one mesh, with doorways on alternate sides, and a lift in the last. */
function modelMerged(more: (file: GltfWriter) => void = () => undefined) {
  const box = (x: number, y: number, z: number, dx: number, dy: number, dz: number) =>
    new BoxGeometry(dx, dy, dz, 2, 2, 2).translate(x + dx / 2, y + dy / 2, z + dz / 2);
  const rooms = [0, 7, 14, 21].flatMap((x, room) => [
    box(x, -1, 0, 7, 1, 6),
    box(x, 3, 0, 7, 1, 6),
    box(x, 0, -1, 7, 3, 1),
    box(x, 0, 6, 7, 3, 1),
    box(x + 6, 0, 2 * (room % 2), 1, 3, 4),
  ]);
  const walls = mergeGeometries([...rooms, box(-1, 0, 0, 1, 3, 6), box(28, 0, 0, 1, 3, 6)]);
  const file = new GltfWriter();
  const stone = file.material({});
  file.node({ name: "walls", mesh: file.mesh([walls, stone]), extras: { warren_structure: true } });
  const lift = { mesh: file.mesh([CUBE, stone]), extras: { warren_kind: "part" } };
  file.node({ name: "lift", translation: [24, 0.5, 3], ...lift });
  more(file);
  return file.toBytes({});
}

const MERGED = modelMerged();
const COMPILED_MERGED = compile(MERGED);
const tour = [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
  cameraAt(at(1 + 3.5 * i, 1.5, 1 + (i % 3) * 2), at(i % 2 ? 0 : 28, 1, 3)),
);

test("a merged mesh is culled within, with a BVH that is built before or after", async () => {
  for (const when of ["never", "before", "after"]) {
    const { level, gltf, scene, named } = await load(MERGED, COMPILED_MERGED);
    const { geometry } = named("walls");
    geometry.setIndex([...Array(geometry.attributes.position.count).keys()]);
    const { index } = geometry;
    if (when === "before") new MeshBVH(geometry);
    const culler = await SceneCuller.create(level, gltf);
    if (when === "after") new MeshBVH(geometry);
    const order = index?.array.slice();
    for (const eye of tour) assert.ok(assertNothingLost(culler, eye, scene) > 300, when);
    assert.equal(geometry.index, index);
    assert.deepEqual([index?.array, geometry.drawRange.count], [order, Infinity]);
    const { status } = culler;
    const drawn = countTriangles(render(scene, tour[7]));
    assert.deepEqual([status.idle, status.triangles - status.culledTriangles], [null, drawn]);
  }
});

test("instances are culled one by one, and keep their numbers", async () => {
  const { scene, culler } = await setUp();
  const pebbles = scene.getObjectByName("pebbles");
  assert.ok(pebbles instanceof THREE.InstancedMesh);
  const shown = () => render(scene, camera).find(({ mesh }) => mesh === pebbles)?.copies ?? [];
  culler.update(camera);
  assert.deepEqual(
    shown().map(({ matrixWorld }) => matrixWorld.elements[12]),
    [5],
  );
  assert.equal(new Raycaster(at(19, 1, 1), at(0, -1, 0)).intersectObject(pebbles)[0].instanceId, 0);
  pebbles.setColorAt(0, new THREE.Color("red"));
  assert.equal(shown().length, 2);
});

test("shadow maps get every mesh, instance and triangle", async (context) => {
  renderer.shadowMap.enabled = true;
  context.after(() => (renderer.shadowMap.enabled = false));
  for (const { scene, culler } of [await setUp(), await setUp(MERGED, COMPILED_MERGED)]) {
    const sun = new THREE.DirectionalLight().translateY(20);
    sun.shadow.camera.copy(new THREE.OrthographicCamera(-40, 40, 40, -40));
    scene.add(sun).traverse((node) => (node.castShadow = node === sun || node instanceof Mesh));
    const cast = () => countTriangles(render(scene, camera).filter((d) => d.camera !== camera));
    const all = cast();
    assert.ok(assertNothingLost(culler, camera, scene) > 50);
    assert.ok(all > 0 && cast() === all);
  }
});

test("one culler may go while another stays, in either order", async () => {
  for (const going of [0, 1]) {
    const { level, gltf, scene, named, culler } = await setUp();
    const cullers = [culler, await SceneCuller.create(level, gltf)];
    for (const each of cullers) each.update(camera);
    cullers[going].dispose();
    assert.ok(assertNothingLost(cullers[1 - going], camera, scene) > 50);
    assert.equal(named("barrier").layers.mask, 0);
    cullers[1 - going].dispose();
    assert.ok(drawnBy(camera, scene).includes(named("barrier")));
  }
});

test("the game's own callbacks are kept, and may render a mirror", async () => {
  const { scene, named, culler } = await setUp(MERGED, COMPILED_MERGED);
  culler.update(camera);
  let isInMirror = false;
  named("walls").onAfterRender = () => {
    if (isInMirror) return;
    isInMirror = true;
    renderer.render(scene, tour[5]);
    isInMirror = false;
  };
  assert.ok(assertNothingLost(culler, camera, scene) > 300);
  const walls = render(scene, camera).filter(({ mesh }) => mesh === named("walls"));
  assert.equal(walls[1].triangles, 22 * 48);
});

test("the scene, a clone, or new meshes on its geometry may stand for the glTF", async () => {
  const asGltfjsx = (source: Object3D) => {
    const group = new Group();
    source.updateMatrixWorld();
    source.traverse((node) => {
      if (!(node instanceof Mesh) || "isInstancedMesh" in node) return;
      const mesh = new Mesh((node as Wall).geometry, (node as Wall).material);
      mesh.applyMatrix4(node.matrixWorld);
      group.add(mesh);
    });
    return group;
  };
  for (const copy of [(node: Object3D) => node, (node: Object3D) => node.clone(), asGltfjsx]) {
    const { level, gltf } = await load();
    const root = copy(gltf.scene);
    const scene = new Scene().add(root);
    const culler = await SceneCuller.create(level, root);
    assert.ok(assertNothingLost(culler, camera, scene) > 50);
    assert.equal(culler.doors[0].length, 1);
  }
});

test("a wall that a copy lacks hides nothing", async () => {
  const { level, gltf, scene, named } = await load();
  named("west_partition").removeFromParent();
  const culler = await SceneCuller.create(level, gltf.scene);
  assert.equal(assertNothingLost(culler, camera, scene), 0);
  assert.match(culler.status.idle ?? "", /"west_partition"/);
});

test("a glTF's scenes may share their nodes", async () => {
  const glb = modelMerged((file) => (file.sceneCount = 2));
  const { scene, culler, gltf } = await setUp(glb, compile(glb));
  // The oldest loader leaves the first scene empty.
  if (gltf.scene.children.length === 0) scene.remove(gltf.scene).add(gltf.scenes[1]);
  assert.ok(assertNothingLost(culler, camera, scene) > 300);
});

test("it says so if the page shows a copy, or renders with another camera", async (context) => {
  const warn = context.mock.method(console, "warn", () => undefined);
  const { gltf, scene, culler } = await setUp();
  for (let frame = 0; frame < 70; frame++) {
    culler.update(camera);
    render(scene, tour[0]);
  }
  assert.match(culler.status.idle ?? "", /does not render/);
  assert.equal(warn.mock.callCount(), 1);
  scene.add(gltf.scene.clone()).remove(gltf.scene);
  culler.update(camera);
  assert.match(culler.status.idle ?? "", /in no Scene/);
});

test("it follows nodes out of the root, and a wall into an LOD", async () => {
  const { gltf, scene, named, culler } = await setUp();
  scene.add(...gltf.scene.children).remove(gltf.scene);
  const lod = new THREE.LOD().addLevel(named("west_partition"), 0).addLevel(new Group(), 4);
  scene.add(lod);
  assert.ok(assertNothingLost(culler, camera, scene) > 50);
  culler.update(cameraAt(at(4, 1.5, 2), at(20, 1.5, 2)));
  assert.match(culler.status.idle ?? "", /"west_partition"/);
});

test("it follows a camera that is jittered or moved, and a door, after update()", async () => {
  const { level, scene, named, culler } = await setUp();
  const eye = camera.clone();
  culler.update(eye);
  eye.setViewOffset(300, 200, 0.4, 0.4, 300, 200);
  assert.ok(!drawnBy(eye, scene).includes(named("east_bulb")));
  eye.position.x = 14.5;
  assert.ok(drawnBy(eye, scene).includes(named("east_bulb")));

  const atGate = cameraAt(at(5, 1.5, 5), at(10, 1, 3));
  level.doors[0].closed = true;
  culler.update(atGate);
  assert.ok(culler.isCulled(named("middle_bulb")));
  level.doors[0].closed = false;
  assert.ok(drawnBy(atGate, scene).includes(named("middle_bulb")));
});

test("a pair of eyes, as WebXR has, gets what either sees", async () => {
  const { scene, culler } = await setUp();
  const eyes = [camera.clone(), cameraAt(at(3, 1.5, 5), at(20, 1.5, 3))];
  for (const eye of eyes) eye.viewport = new THREE.Vector4(0, 0, 4, 8);
  const pair = new THREE.ArrayCamera(eyes);
  pair.position.set(-20, 1.5, 3);
  pair.lookAt(20, 1.5, 3);
  const all = render(scene, pair);
  culler.update(pair);
  const culled = render(scene, pair);
  for (const eye of eyes) drawing.assertSameSight(culled, all, eye);
  assert.ok(countTriangles(culled) < countTriangles(all));
});

test("a wall that is edited, cut or seen through hides nothing, and is named", async () => {
  const changes: ((wall: Wall) => unknown)[] = [
    ({ geometry }) => (geometry.attributes.position.needsUpdate = true),
    ({ geometry }) => geometry.setAttribute("position", geometry.attributes.position.clone()),
    ({ geometry }) => (geometry.drawRange.count = 6),
    ({ material }) => Object.assign(material, { transparent: true, opacity: 0.5 }),
    ({ material }) => (material.wireframe = true),
    ({ material }) => (material.depthWrite = false),
    ({ material }) => (material.side = THREE.BackSide),
    ({ material }) => (material.clippingPlanes = [new Plane()]),
    // As when it is put into a BatchedMesh.
    (wall) => wall.removeFromParent(),
  ];
  for (const change of changes) {
    const { level, gltf, scene, named } = await load();
    const wall = named("west_partition");
    const floats = wall.geometry.attributes.position.array;
    const buffer = new THREE.InterleavedBuffer(floats, 3);
    wall.geometry = new THREE.BufferGeometry();
    wall.geometry.setAttribute("position", new THREE.InterleavedBufferAttribute(buffer, 3, 0));
    wall.material = wall.material.clone();
    const culler = await SceneCuller.create(level, gltf);
    culler.update(camera);
    assert.ok(culler.isCulled(named("middle_bulb")));
    change(wall);
    assert.ok(drawnBy(camera, scene).includes(named("middle_bulb")), String(change));
    assert.match(culler.status.idle ?? "", /"west_partition"/);
  }
});

test("clipping planes, outlines and meshes with no depth test get what is behind walls", async () => {
  const { scene, named, culler } = await setUp();
  const bulb = named("east_bulb");
  const isDrawn = () => drawnBy(camera, scene).includes(bulb);
  culler.update(camera);
  renderer.clippingPlanes = [new Plane(at(1, 0, 0), -15)];
  assert.ok(isDrawn());
  renderer.clippingPlanes = [];
  assert.match(culler.status.idle ?? "", /clipping planes/);
  scene.overrideMaterial = new MeshBasicMaterial();
  assert.ok(isDrawn());
  scene.overrideMaterial = null;
  assert.ok(!isDrawn());
  Object.assign(bulb, { material: new MeshBasicMaterial({ depthTest: false }) });
  assert.ok(isDrawn());
});

test("it says so if a wall has become glass, or one was added, since the compile", async (context) => {
  const warn = context.mock.method(console, "warn", () => undefined);
  const newer = modelMerged((file) => {
    file.node({ name: "annex", mesh: 1 });
  });
  const { level, gltf, named } = await load(newer, COMPILED_MERGED);
  Object.assign(named("walls").material, { transparent: true, opacity: 0.3 });
  const culler = await SceneCuller.create(level, gltf);
  assert.match(String(warn.mock.calls[0].arguments[0]), /lacks "annex"/);
  culler.update(camera);
  assert.match(culler.status.idle ?? "", /"walls".*not opaque/);
});

test("a part follows its node, and is culled where it stands", async () => {
  const { level, named, culler } = await setUp(MERGED, COMPILED_MERGED);
  const [part] = level.useParts();
  const lift = named("lift");
  culler.update(camera);
  assert.ok(culler.isCulled(lift));
  lift.position.set(4, 1, 2);
  culler.update(camera);
  assert.ok(!culler.isCulled(lift));
  assertNear(level.castRay(at(4, 2.5, 2), at(4, 0, 2))?.point.y, 1.5);
  lift.visible = false;
  culler.update(camera);
  assert.ok(!part.isOn);
});

test("a render is safe once the level is disposed", async () => {
  const { level, scene, named, culler } = await setUp();
  culler.update(camera);
  level.dispose();
  assert.ok(drawnBy(camera, scene).includes(named("east_bulb")));
});
