import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import {
  BackSide,
  BatchedMesh,
  BoxGeometry,
  Group,
  InstancedBufferGeometry,
  InstancedMesh,
  LOD,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Object3D,
  Raycaster,
  Scene,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Level } from "warren";
import { compile, CompileError } from "warren/compiler";
import { SceneCuller } from "warren/three";
import { assertNear, at, cameraAt } from "./support/checks.js";
import { CUBE } from "./support/gltf.js";
import { compile as compileNatively, COMPILED_HOUSE, HOUSE } from "./support/house.js";
import { assertNothingLost } from "./support/renderer.js";

const checkout = new URL("../../../", import.meta.url);
const fileOf = (name: string, text: string) => new File([text], name);

function refusal(pattern: RegExp) {
  return (error: unknown) => error instanceof CompileError && pattern.test(error.message);
}

test("a file gives the native tool's bytes, with progress, and stays the caller's", async () => {
  const progress = new Map<string, number>();
  const { level, report, mesh } = await compile(
    { name: "house.glb", bytes: HOUSE },
    {
      settings: { keep_texture_coordinates: true },
      onProgress: (stage, done) => progress.set(stage, done),
    },
  );
  assert.ok(COMPILED_HOUSE.equals(level));
  assert.deepEqual([report.sealed, report.doors, mesh], [true, ["gate"], undefined]);
  assert.deepEqual(progress, new Map(report.stages.map(({ name }) => [name, 1])));
  assert.ok(HOUSE.length > 0);
});

test("so do files that Draco and meshopt compressed", async () => {
  for (const name of ["draco.glb", "meshopt.glb"]) {
    const bytes = readFileSync(new URL(`tests/fuzz/corpus/gltf/${name}`, checkout));
    assert.ok(compileNatively(bytes).equals((await compile({ name, bytes })).level), name);
    // The first bytes of the buffer say what the encoding is.
    bytes.fill(0xff, 28 + bytes.readUInt32LE(12));
    await assert.rejects(compile({ name, bytes }), refusal(/has damaged data/));
  }
});

test("a map finds its textures among the files, and gives its mesh", async () => {
  const sample = new URL("trenchbroom/sample/", checkout);
  const [map, ...files] = readdirSync(sample, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(map|png)$/.test(name))
    .sort()
    .map((name) => ({ name, bytes: readFileSync(new URL(name, sample)) }));
  const { mesh, report } = await compile(map, { files });
  assert.deepEqual(report.warnings, []);
  assert.ok(mesh && Buffer.from(mesh).includes("image/png"));
});

test("plain triangles keep their numbers and their sides", async () => {
  const positions = [0, 0, 0, 0, 0, 4, 4, 0, 0, 4, 0, 4];
  const level = await Level.fromBytes(
    (await compile({ positions, indices: [0, 1, 2, 1, 2, 3] })).level,
  );
  const hits = [1, 3].map((x) => level.castRay(at(x, 1, x), at(x, -1, x)));
  assert.deepEqual(
    hits.map((hit) => [hit?.triangle, hit?.t, hit?.front]),
    [
      [0, 0.5, true],
      [1, 0.5, false],
    ],
  );
});

test("a three.js object is hit where three.js hits it, and its materials say the kinds", async () => {
  const plain = new MeshBasicMaterial({ name: "plain" });
  const glass = new MeshBasicMaterial({ name: "glass", transparent: true, opacity: 0.3 });
  const named = <Node extends Object3D>(name: string, node: Node, x: number) =>
    Object.assign(node, { name }).translateX(x);
  const posts = named("posts", new InstancedMesh(CUBE, plain, 2), -4);
  posts.setMatrixAt(1, new Matrix4().makeScale(-1, 2, 1).setPosition(0, 0, 3));
  const batch = named("batch", new BatchedMesh(4, 100, 100, plain), 4);
  const shape = batch.addGeometry(CUBE);
  for (const z of [-3, 0, 3])
    batch.setMatrixAt(batch.addInstance(shape), new Matrix4().setPosition(0, 0, z));
  batch.deleteInstance(1);
  const lod = named("statue", new LOD(), 2).addLevel(new Mesh(CUBE, plain), 0);
  lod.addLevel(new Mesh(new BoxGeometry(0.5, 0.5, 0.5), plain), 50);
  const hidden = Object.assign(named("hidden", new Mesh(CUBE, plain), -2), { visible: false });
  const kiosk = named("kiosk", new Mesh(CUBE, [plain, plain, glass, glass, glass, glass]), 0);
  kiosk.userData = { price: 3, body: kiosk };
  const room = new Mesh(new BoxGeometry(12, 6, 12), new MeshBasicMaterial({ side: BackSide }));
  const world = new Group().add(room, posts, batch, lod, hidden, kiosk);
  world
    .add(named("spawn", new Object3D(), 1).translateZ(2))
    .translateY(10)
    .rotateY(0.4);

  const { level: bytes, report } = await compile(world);
  const level = await Level.fromBytes(bytes);
  assert.ok(report.sealed);
  const { solid, decoration, "see-through": seeThrough } = report.triangles_by_kind;
  assert.deepEqual([solid, decoration, seeThrough], [7 * 12 + 4, 12, 8]);
  assert.deepEqual(
    report.parts.map(({ name }) => name),
    ["hidden"],
  );
  assert.deepEqual(
    level.objects.find(({ name }) => name === "kiosk")?.properties,
    new Map([["price", "3"]]),
  );
  assert.equal(level.markers.length, 1);
  assertNear(level.markers[0].position, world.localToWorld(at(1, 0, 2)));

  const eye = level.markers[0].position;
  for (let turn = 0; turn < 6.28; turn += 0.03) {
    const direction = at(Math.cos(turn), 0.02, Math.sin(turn)).normalize();
    const from = at(eye.x, eye.y, eye.z);
    const hit = level.castRay(from, from.clone().addScaledVector(direction, 20));
    const [expected] = new Raycaster(from, direction).intersectObject(world);
    assertNear(20 * (hit?.t ?? NaN), expected.distance, 1e-3);
    assert.ok(hit?.front);
  }
});

test("the culler takes the object that was compiled, wherever that stood", async () => {
  const { scene } = await new GLTFLoader().parseAsync(HOUSE.buffer, "");
  new Scene().add(scene.translateX(50).rotateY(1));
  const level = await Level.fromBytes((await compile(scene)).level);
  const culler = await SceneCuller.create(level, scene);
  const [eye, target] = [0.5, 20].map((x) => scene.localToWorld(at(x, 1.5, 2)));
  assert.ok(assertNothingLost(culler, cameraAt(eye, target), scene) > 0);
});

test("what cannot be compiled is refused with its cause", async () => {
  const triangle = fileOf("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const cases: [Parameters<typeof compile>, RegExp][] = [
    [[fileOf("a.fbx", "x")], /^a\.fbx: .*Assimp.*export the level as glTF/],
    [[{ name: "cut.glb", bytes: HOUSE.subarray(0, 900) }], /^cut\.glb: the file is truncated/],
    [[triangle, { settings: { gap: 7 } }], /gap/],
    [[[]], /no mesh file/],
    [[HOUSE as never], /must be a File/],
    [["house.glb" as never], /must be a File/],
    [[{ positions: [0, 0, 0], indices: [0, 0, -1] }], /index -1/],
    [[{ positions: [0, 0, 0, 1] }], /4 numbers/],
    [[new Mesh(new InstancedBufferGeometry())], /only its shader knows/],
  ];
  for (const [given, pattern] of cases) await assert.rejects(compile(...given), refusal(pattern));
});

test("a signal stops it before it begins, and while it runs", async () => {
  const house = { name: "house.glb", bytes: HOUSE };
  await assert.rejects(compile(house, { signal: AbortSignal.abort() }), { name: "AbortError" });
  const stop = new AbortController();
  let calls = 0;
  const onProgress = () => {
    calls++;
    stop.abort(new Error("enough"));
  };
  await assert.rejects(compile(house, { signal: stop.signal, onProgress }), /enough/);
  assert.equal(calls, 1);
});
