// The runtime, from the installed package.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { browsers, checkout, folder, run, write, writePage } from "./installed.js";

// It walks north from the spawn point until the fountain stops it, and looks on.
write(
  "tour.js",
  `import { Mover, VisibleSet } from "warren";
  export function tour(level) {
    const mover = new Mover(level);
    let at = { ...level.markers.find(({ name }) => name === "spawn").position, y: 1 };
    for (let tick = 0; tick < 300; tick++) at = mover.move(at, { x: 0, y: -0.05, z: -0.05 }).position;
    const view = new VisibleSet(level);
    view.gatherView([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, -at.x, -at.y, at.z - 0.1, at.z]);
    const names = [...view.objects].map((object) => level.objects[object].name);
    return [Math.round(at.z), names.includes("fountain"), names.includes("dais")].join();
  }`,
);
const EXPECTED = "2,true,false";

test("it walks and views in node, without three.js", () => {
  write(
    "node.js",
    `import { readFile } from "node:fs/promises";
    import { Level } from "warren";
    import { tour } from "./tour.js";
    console.log(tour(await Level.fromBytes(await readFile("sample.wrn"))));`,
  );
  assert.equal(run(process.execPath, "node.js").trim(), EXPECTED);
  assert.deepEqual(readdirSync(join(folder, "node_modules")).sort(), [
    ".bin",
    ".package-lock.json",
    "warren",
  ]);
});

test("it does the same in a browser, with a bundler and without", async (context) => {
  await writePage(
    "browser",
    `import { Level } from "warren";
    import { tour } from "./tour.js";
    document.body.innerHTML = "<output></output>";
    document.body.firstChild.textContent = tour(await Level.load("sample.wrn"));`,
  );
  write(
    "plain.html",
    `<script type="importmap">{"imports": {"warren": "./node_modules/warren/dist/index.js"}}</script>
    <script type="module" src="browser.js"></script>`,
  );

  await browsers.each(context, async (outputOf) => {
    for (const name of ["browser.html", "plain.html"]) assert.equal(await outputOf(name), EXPECTED);
  });
});

test("WebGL draws the same picture from fewer triangles with the culler", async (context) => {
  await writePage(
    "culled",
    `import { MeshNormalMaterial, PerspectiveCamera, Scene, WebGLRenderer } from "three";
    import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
    import { Level } from "warren";
    import { SceneCuller } from "warren/three";
    const gltf = await new GLTFLoader().loadAsync("castle.glb");
    gltf.scene.traverse((node) => {
      if (node.isMesh) node.material = new MeshNormalMaterial({ side: node.material.side });
    });
    const culler = await SceneCuller.create(await Level.load("castle.wrn"), gltf);
    const [scene, camera] = [new Scene().add(gltf.scene), new PerspectiveCamera(60, 2)];
    // When Chromium draws on the CPU, it may lose a triangle that has a corner in the eye's plane.
    camera.position.set(0.3, 1.6, 11.2);
    const renderer = new WebGLRenderer();
    const views = [true, false].map((enabled) => {
      Object.assign(culler, { enabled }).update(camera);
      renderer.render(scene, camera);
      const [gl, pixels] = [renderer.getContext(), new Uint32Array(300 * 150)];
      gl.readPixels(0, 0, 300, 150, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));
      const colours = new Set(pixels).size;
      return { picture: renderer.domElement.toDataURL(), colours, ...renderer.info.render };
    });
    document.body.appendChild(document.createElement("output")).textContent = JSON.stringify(views);`,
  );
  await browsers.each(context, async (outputOf) => {
    const views = (await outputOf("culled.html")) ?? "";
    const [on, off] = JSON.parse(views) as {
      picture: string;
      colours: number;
      triangles: number;
    }[];
    assert.ok(on.colours > 10, `the picture has only ${on.colours} colours`);
    assert.ok(on.picture === off.picture, "the pictures differ");
    assert.ok(on.triangles < 0.7 * off.triangles, `${on.triangles} of ${off.triangles} are drawn`);
  });
});

test("the examples of the manual run, and so do those of the last release", async (context) => {
  const examples = [
    "docs/web.md",
    "docs/compiling-on-the-web.md",
    "runtime/js/README.md",
    "tests/docs/last_release.md",
  ].flatMap((page) => [
    ...readFileSync(join(checkout, page), "utf8").matchAll(/^```js\n(.*?)^```/gms),
  ]);
  assert.ok(examples.length > 0);
  for (const [index, [, text]] of examples.entries()) write(`example${index}.js`, text);
  await writePage(
    "examples",
    `import { PerspectiveCamera, Scene } from "three";
    import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
    import { Level, Mover } from "warren";
    const output = document.documentElement.appendChild(document.createElement("output"));
    try {
      // What the examples leave to the game.
      const level = await Level.load("castle.wrn");
      const gltf = await new GLTFLoader().loadAsync("castle.glb");
      const [eye, ahead, motion] = [11, 1, -0.1].map((z) => ({ x: 0, y: 1, z }));
      const [camera, mover] = [new PerspectiveCamera(), new Mover(level)];
      Object.assign(globalThis, { level, gltf, eye, ahead, motion, camera, mover, scene: new Scene() });
      ${examples.map((_, index) => `await import("./example${index}.js");`).join("")}
      output.textContent = "ran";
    } catch (error) {
      output.textContent = error.stack;
    }`,
  );
  await browsers.each(context, async (outputOf) => {
    assert.equal(await outputOf("examples.html"), "ran");
  });
});

test("its declarations stand on their own", () => {
  write(
    "typed.ts",
    `import { Level } from "warren";
    import { compile } from "warren/compiler";
    const { report } = await compile({ positions: [] }, { settings: { vis: "fast" } });
    const level = await Level.load("sample" + report.leaks[0].area.toFixed());
    const t: number | undefined = level.castRay({ x: 0, y: 1, z: 0 }, { x: 0, y: -1, z: 0 })?.t;
    // @ts-expect-error A point has three coordinates.
    level.locate({ x: 0, y: t ?? 0 });`,
  );
  const check = (...flags: string[]) =>
    run(
      join(checkout, "node_modules/.bin/tsc"),
      "--strict",
      "--noEmit",
      "--skipDefaultLibCheck",
      ...flags,
    );
  assert.equal(check("--module", "nodenext", "typed.ts"), "");

  // The older way to find modules knows nothing of `exports`.
  write("older.ts", 'import "./typed"; export { SceneCuller } from "warren/three";');
  const older = ["--moduleResolution", "node10", "--ignoreDeprecations", "6.0", "--skipLibCheck"];
  assert.equal(check("--module", "es2022", ...older, "older.ts"), "");
});

test("what a page downloads for the runtime and the culler is at most 150 kB, gzipped", async (context) => {
  const { metafile } = await build({
    entryPoints: ["warren", "warren/three"],
    outdir: "unused",
    bundle: true,
    format: "esm",
    external: ["three"],
    write: false,
    metafile: true,
    absWorkingDir: folder,
  });
  const scripts = Object.keys(metafile.inputs);
  const bytes = scripts.reduce(
    (sum, name) => sum + gzipSync(readFileSync(join(folder, name))).length,
    0,
  );
  context.diagnostic(`${bytes} bytes in ${scripts.length} files`);
  assert.ok(scripts.some((name) => name.endsWith("binary.js")) && bytes <= 150_000);
});
