import assert from "node:assert/strict";
import { test } from "node:test";
import {
  BackSide,
  Box3,
  InstancedMesh,
  MathUtils,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  OrthographicCamera,
  Raycaster,
  Scene,
} from "three";
import type { Camera, Object3D } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Level } from "warren";
import { SceneCuller } from "warren/three";
import { aim, at, cameraAt } from "./support/checks.js";
import { CUBE, GltfWriter } from "./support/gltf.js";
import { compile, HOUSE, openHouse } from "./support/house.js";
import { assertNothingLost, drawnBy } from "./support/renderer.js";

/** From the west room, at the partition. All the other rooms are in its frustum. */
const atPartition = cameraAt(at(0.5, 1.5, 2), at(20, 1.5, 2));

async function loadHouse() {
  const gltf = await new GLTFLoader().parseAsync(HOUSE.buffer, "");
  new Scene().add(gltf.scene);
  return gltf;
}

async function setUp() {
  const [level, gltf] = await Promise.all([openHouse(), loadHouse()]);
  const scene = new Scene().add(gltf.scene);
  const named = (name: string) => scene.getObjectByName(name) ?? assert.fail(name);
  return { level, gltf, scene, named, culler: await SceneCuller.create(level, gltf) };
}

/** The names of the nodes whose meshes are drawn. */
function nodesDrawnBy(camera: Camera, root: Object3D): string[] {
  const nameOf = (node: Object3D | null): string =>
    node ? ((node.userData.name as string | undefined) ?? nameOf(node.parent)) : "";
  return drawnBy(camera, root).map(nameOf);
}

function* cameras(count: number, root: Object3D): Generator<Camera> {
  MathUtils.seededRandom(7);
  const between = (least: number, most: number) =>
    MathUtils.lerp(least, most, MathUtils.seededRandom());
  const anywhere = (x: number) =>
    root.localToWorld(at(x + between(0.7, 5.3), between(0.7, 2.3), between(0.7, 5.3)));
  for (let index = 0; index < count; index++) {
    const [eye, target] = [anywhere(7 * (index % 3)), anywhere(7)];
    yield index % 4 === 0
      ? aim(new OrthographicCamera(-0.5, 0.5, 0.4, -0.4, 0, 100), eye, target)
      : cameraAt(eye, target);
  }
}

test("it culls other rooms: shared meshes, several primitives, children and instances", async () => {
  const { scene, culler } = await setUp();
  culler.update(atPartition);
  const drawn = nodesDrawnBy(atPartition, scene);
  for (const name of ["west_lamp", "west_bulb", "west_partition", "pebbles"])
    assert.ok(drawn.includes(name), name);
  for (const name of ["east_lamp", "east_bulb", "east_poster", "coins", "middle_lamp"])
    assert.ok(!drawn.includes(name), name);
});

test("nothing in sight is lost, to perspective or orthographic cameras", async () => {
  const { gltf, culler } = await setUp();
  let culled = 0;
  for (const camera of cameras(60, gltf.scene))
    culled += assertNothingLost(culler, camera, gltf.scene);
  assert.ok(culled > 1200, `only ${culled} were culled`);
});

test("the scene's root may be moved, turned, scaled and mirrored", async () => {
  const { gltf, culler } = await setUp();
  gltf.scene.position.set(100, -7, 30);
  gltf.scene.rotation.set(0.3, 2, 0);
  gltf.scene.scale.set(-2, 2, 2);
  let culled = 0;
  for (const camera of cameras(30, gltf.scene))
    culled += assertNothingLost(culler, camera, gltf.scene);
  assert.ok(culled > 600, `only ${culled} were culled`);
});

test("a back is drawn where its material or its mirrored instance shows it", async () => {
  const { scene, named, culler } = await setUp();
  const behindPoster = cameraAt(at(2, 2, 2), at(5, 2, 2));
  culler.update(behindPoster);
  assert.ok(nodesDrawnBy(behindPoster, scene).includes("west_poster"));

  const behindSign = cameraAt(at(1.5, 2.5, 2), at(1.5, 2.5, 4));
  culler.update(behindSign);
  assert.ok(nodesDrawnBy(behindSign, scene).includes("mirrored_sign"));

  const behindShade = cameraAt(at(3, 0.45, 1), at(3, 0.45, 3));
  const shade = named("west_lamp").children[1];
  assert.ok(shade instanceof Mesh);
  culler.update(behindShade);
  assert.ok(culler.isCulled(shade));
  shade.material = new MeshBasicMaterial({ side: BackSide });
  culler.update(behindShade);
  assert.ok(!culler.isCulled(shade));
});

test("shadow maps, other cameras and raycasts still meet a culled mesh", async () => {
  const { scene, named, culler } = await setUp();
  culler.update(atPartition);
  const bulb = named("east_bulb");
  assert.ok(culler.isCulled(bulb) && bulb.visible);
  assert.ok(drawnBy(cameraAt(at(17, 2.5, 3.1), at(17, 0, 3)), scene).includes(bulb));
  assert.equal(new Raycaster(at(17, 2.5, 3), at(0, -1, 0)).intersectObject(scene)[0].object, bulb);
});

test("clip, volume and ignored meshes are hidden, and doors are left alone", async () => {
  const { level, scene, named, culler } = await setUp();
  const inEastRoom = cameraAt(at(19, 1.5, 1), at(0, 1.5, 5));
  level.doors[0].closed = true;
  culler.update(inEastRoom);
  assert.ok(nodesDrawnBy(inEastRoom, scene).includes("gate"));
  assert.deepEqual(culler.doors, [[named("gate")]]);

  const unwanted = () =>
    nodesDrawnBy(atPartition, scene).filter((name) => ["barrier", "sketch", "pond"].includes(name));
  assert.deepEqual(unwanted(), []);
  culler.update(atPartition);
  culler.dispose();
  assert.deepEqual(unwanted().sort(), ["barrier", "pond", "sketch"]);
  assert.ok(nodesDrawnBy(atPartition, scene).includes("east_lamp"));
});

test("what the game has moved, added or edited is left alone, until it is put back", async () => {
  const { scene, named, culler } = await setUp();
  const monster = new Mesh(CUBE).translateX(17).translateY(1).translateZ(2);
  named("east_lamp").attach(monster);
  named("east_lamp").position.x -= 13;
  const coins = named("coins").children[0];
  assert.ok(coins instanceof InstancedMesh);
  coins.setMatrixAt(0, new Matrix4().makeTranslation(4, 1, 2));
  coins.instanceMatrix.needsUpdate = true;
  culler.update(atPartition);
  for (const mesh of [monster, named("east_bulb"), coins])
    assert.ok(drawnBy(atPartition, scene).includes(mesh));
  assert.ok(culler.isCulled(named("middle_bulb")));

  named("east_lamp").position.x += 13;
  culler.update(atPartition);
  assert.ok(culler.isCulled(named("east_bulb")));
});

test("the game may ask about its own objects, in world space", async () => {
  const { gltf, named, culler } = await setUp();
  gltf.scene.position.y = 50;
  const camera = cameraAt(at(0.5, 51.5, 2), at(20, 51.5, 2));
  const shown = () => {
    culler.update(camera);
    return [4, 10].map((x) => culler.mayShow(new Box3(at(x, 50, 1), at(x + 1, 52, 2))));
  };
  assert.deepEqual(shown(), [true, false]);
  named("west_partition").visible = false;
  assert.deepEqual(shown(), [true, true]);
});

test("a node that was moved before the culler was made counts as moved", async () => {
  const gltf = await loadHouse();
  gltf.scene.getObjectByName("east_lamp")?.translateX(-13);
  (await SceneCuller.create(await openHouse(), gltf)).update(atPartition);
  assert.ok(nodesDrawnBy(atPartition, gltf.scene).includes("east_lamp"));
});

test("a wall that the game takes away hides nothing", async () => {
  const ways: ((wall: Object3D) => unknown)[] = [
    (wall) => (wall.visible = false),
    (wall) => wall.translateY(5),
    (wall) => wall.removeFromParent(),
    (wall) => (wall.layers.mask = 2),
  ];
  for (const takeAway of ways) {
    const { scene, named, culler } = await setUp();
    takeAway(named("east_wall"));
    assert.ok(
      assertNothingLost(culler, atPartition, scene) > 0,
      "a wall out of sight is no matter",
    );
    takeAway(named("west_partition"));
    assertNothingLost(culler, atPartition, scene);
    assert.ok(!culler.isCulled(named("middle_bulb")));
  }
});

test("a level may have its own scale, up and origin, or only its visibility", async () => {
  const level = await Level.fromBytes(compile(HOUSE, "--scale=2", "--up=z", "--origin=5,1,2"));
  const gltf = await loadHouse();
  await assert.rejects(SceneCuller.create(level, gltf), /"floor" differs.*scale/);
  const culler = await SceneCuller.create(level, gltf, { scale: 2, up: "z" });
  assert.ok(assertNothingLost(culler, atPartition, gltf.scene) > 5);

  const lean = await Level.fromBytes(compile(HOUSE, "--contents=visibility"));
  const again = await loadHouse();
  assert.equal(lean.info.contents, "visibility");
  assert.ok(assertNothingLost(await SceneCuller.create(lean, again), atPartition, again.scene) > 5);
});

test("a level from another file is refused", async () => {
  const file = new GltfWriter();
  file.node({ name: "crate", mesh: file.mesh([CUBE, file.material({})]) });
  const level = await Level.fromBytes(compile(file.toBytes({})));
  await assert.rejects(SceneCuller.create(level, await loadHouse()), /"crate" differs/);
  await assert.rejects(
    SceneCuller.create(level, await loadHouse(), { file: 1 }),
    /nothing from this glTF/,
  );
});
