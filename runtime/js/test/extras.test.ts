// The walker, the helper, the hooks for React, and the manual's recipe for Babylon.js.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { AppendSceneAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Vector3 as BabylonVector } from "@babylonjs/core/Maths/math.vector.js";
import { Scene as BabylonScene } from "@babylonjs/core/scene.js";
import "@babylonjs/core/Materials/standardMaterial.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { advance, createRoot } from "@react-three/fiber";
import { act, createElement, StrictMode, useRef } from "react";
import { Box3, Scene } from "three";
import type { Object3D } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Mover, VisibleSet } from "warren";
import { LevelHelper } from "warren/helper";
import { useCuller, useLevel } from "warren/react";
import type { SceneCuller } from "warren/three";
import { Walker } from "warren/walker";
import { assertNear, at, cameraAt } from "./support/checks.js";
import { COMPILED_HOUSE, HOUSE, openHouse } from "./support/house.js";
import { drawnBy, renderer } from "./support/renderer.js";

const level = await openHouse();

test("a walker falls, walks and jumps alike at any frame rate", () => {
  for (const rate of [24, 60, 250]) {
    const walker = new Walker(new Mover(level), at(1.5, 1.5, 5));
    assert.throws(() => {
      walker.advance(1, [2, 0, 0] as never);
    }, /velocity must be/);
    assert.throws(() => {
      walker.teleport([2, 0, 0] as never);
    }, /centre must be/);
    let highest = 0;
    const play = (x: number) => {
      highest = 0;
      for (let frame = 0; frame < rate; frame++) {
        walker.advance(1 / rate, { x, z: 0 });
        highest = Math.max(highest, walker.shown.y);
      }
    };
    play(0);
    assertNear(walker.position, at(1.5, 0.9, 5), 0.01);
    play(2);
    assertNear(walker.shown, at(3.5, 0.9, 5), 0.07);
    walker.advance(0.0001, { x: 0, z: 0 }, true);
    play(0);
    assertNear(highest - 0.9, 5 ** 2 / (2 * 14), 0.06);
    assert.ok(walker.ground);
  }
});

test("the helper draws cells, portals and holes", () => {
  const outline = [
    [1, 3, 1],
    [2, 3, 1],
    [2, 3, 2],
  ];
  const helper = new LevelHelper(level, { leaks: [{ outline, path: [[1, 1, 1], outline[0]] }] });
  const corners = level.portals.flatMap((portal) => portal.corners).length;
  const ends = [helper.cells, helper.portals, helper.holes].map(
    ({ geometry }) => geometry.attributes.position.count,
  );
  assert.deepEqual(ends, [24 * level.cells.length, 2 * corners, 8]);
  assert.deepEqual(new Box3().setFromObject(helper.holes), new Box3(at(1, 1, 1), at(2, 3, 2)));
});

test("the hooks cull a clone under StrictMode, and stop when it is unmounted", async () => {
  Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });
  const object = (await new GLTFLoader().parseAsync(HOUSE.buffer, "")).scene.clone();
  const url = `data:application/octet-stream;base64,${COMPILED_HOUSE.toString("base64")}`;
  const seen: { culler?: SceneCuller | null } = {};
  function House() {
    const ref = useRef<Object3D>(null);
    seen.culler = useCuller(useLevel(url), ref);
    return createElement("primitive", { object, ref });
  }
  const [scene, camera] = [new Scene(), cameraAt(at(0.5, 1.5, 2), at(20, 1.5, 2))];
  const size = { width: 300, height: 200, top: 0, left: 0 };
  const root = createRoot(renderer.domElement);
  await root.configure({ gl: renderer, scene, camera, size, frameloop: "never" });
  await act(() =>
    Promise.resolve(root.render(createElement(StrictMode, {}, createElement(House)))),
  );
  for (let turn = 0; turn < 500 && !seen.culler; turn++)
    await act(() => new Promise((resolve) => setTimeout(resolve, 10)));

  advance(0);
  const bulb = object.getObjectByName("east_bulb") ?? assert.fail();
  assert.equal(seen.culler?.status.idle, null);
  assert.ok(!drawnBy(camera, scene).includes(bulb));
  await act(() => Promise.resolve(root.render(null)));
  assert.ok(drawnBy(camera, scene.add(object)).includes(bulb));
});

test("the manual's recipe culls a Babylon.js scene", async () => {
  const manual = readFileSync(new URL("../../../docs/web.md", import.meta.url), "utf8");
  const recipe = /^```javascript\n(.*?)^```/ms.exec(manual)?.[1] ?? assert.fail();
  const scene = new BabylonScene(new NullEngine());
  runInNewContext(recipe, { scene, level, VisibleSet });
  const pluginOptions = { gltf: { skipMaterials: true } };
  await AppendSceneAsync(HOUSE, scene, { pluginExtension: ".glb", pluginOptions });
  const camera = new FreeCamera("eye", BabylonVector.Zero(), scene);
  const drawnFrom = (x: number) => {
    camera.position.set(x, 1.5, 2);
    camera.setTarget(new BabylonVector(20, 1.5, 2));
    scene.render();
    const { data, length } = scene.getActiveMeshes();
    return ["west_poster", "west_partition", "east_poster"].map((name) =>
      data.slice(0, length).some((mesh) => mesh.name === name),
    );
  };
  assert.deepEqual(drawnFrom(0.5), [true, true, false]);
  assert.deepEqual(drawnFrom(15), [false, false, true]);
});
