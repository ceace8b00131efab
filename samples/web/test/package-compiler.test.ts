// The compiler, from the installed package: by npx, in a page and through Vite.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build, createLogger, createServer } from "vite";
import { Level } from "warren";
import type { Report } from "warren/compiler";
import type warrenPlugin from "warren/vite";
import { PHASES } from "../src/compiling.js";
import { browsers, checkout, folder, run, write, writePage } from "./installed.js";

const NATIVE = process.env.WARREN ?? "warren";
const read = (name: string) => readFileSync(join(folder, name));
const hashOf = (name: string) => createHash("sha256").update(read(name)).digest("hex");

copyFileSync(join(checkout, "tests/fuzz/corpus/gltf/draco.glb"), join(folder, "draco.glb"));
copyFileSync(join(checkout, "trenchbroom/sample/maps/cistern.map"), join(folder, "cistern.map"));

// This is awaited before any test, since the folder goes as soon as no test is left to run.
const installedPlugin = pathToFileURL(join(folder, "node_modules/warren/dist/vite.js"));
const { default: warren } = (await import(installedPlugin.href)) as {
  default: typeof warrenPlugin;
};
const vite = { root: folder, configFile: false, logLevel: "silent" } as const;

test("npx gives the native tool's bytes", () => {
  run("npx", "--offline", "warren", "compile", "castle.glb", "-o", "npx.wrn", "--quiet");
  assert.equal(hashOf("npx.wrn"), hashOf("castle.wrn"));
});

test("the sample page's bar knows each stage", () => {
  run(NATIVE, "compile", "castle.glb", "-o", "a.wrn", "--report", "a.json", "--quiet");
  const { stages } = JSON.parse(read("a.json").toString()) as Report;
  const known: string[] = Object.values(PHASES).flat();
  assert.deepEqual(
    stages.filter(({ name }) => !known.includes(name)),
    [],
  );
});

test("so does a page, with a bundler and without, which can also stop it", async (context) => {
  run(NATIVE, "compile", "draco.glb", "-o", "draco.wrn", "--quiet");
  await writePage(
    "compiling",
    `import { compile } from "warren/compiler";
    const fileOf = async (name) => new File([await (await fetch(name)).blob()], name);
    const answers = [];
    for (const name of ["castle.glb", "draco.glb"]) {
      const { level } = await compile(await fileOf(name));
      const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", level));
      answers.push(Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join(""));
    }
    const stop = new AbortController();
    const options = { signal: stop.signal, onProgress: (stage) => stop.abort(stage) };
    answers.push(await compile(await fileOf("castle.glb"), options).catch((reason) => reason));
    document.body.appendChild(document.createElement("output")).textContent = answers.join();`,
  );
  write(
    "unbundled.html",
    `<script type="importmap">
      {"imports": {"warren/compiler": "./node_modules/warren/dist/compiler/index.js"}}
    </script>
    <script type="module" src="compiling.js"></script>`,
  );
  const expected = [hashOf("castle.wrn"), hashOf("draco.wrn"), "import"].join();
  await browsers.each(context, async (outputOf) => {
    for (const name of ["compiling.html", "unbundled.html"])
      assert.equal(await outputOf(name), expected);
  });
});

test("what a page downloads to compile, but for the decoders, is at most 650 kB, gzipped", (context) => {
  const bytes = ["index", "binary", "plain-script"]
    .map((name) => gzipSync(read(`node_modules/warren/dist/compiler/${name}.js`)).length)
    .reduce((sum, size) => sum + size);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 650_000);
});

test("a Vite build has the level of each import, and a map's mesh", async () => {
  write("index.html", '<script type="module" src="./game.js"></script>');
  write(
    "game.js",
    `import castle from "./castle.glb?warren";
    import cistern, { mesh } from "./cistern.map?warren";
    console.log(castle, cistern, mesh);`,
  );
  await build({ ...vite, plugins: [warren()] });
  run(NATIVE, "compile", "cistern.map", "-o", "cistern.wrn", "--mesh", "cistern.glb", "--quiet");
  const built = readdirSync(join(folder, "dist/assets")).filter((name) => !name.endsWith(".js"));
  assert.deepEqual(
    built.map((name) => hashOf(`dist/assets/${name}`)).sort(),
    ["castle.wrn", "cistern.wrn", "cistern.glb"].map(hashOf).sort(),
  );
});

test("a Vite build compiles again for an older file put in its place, and only then", async () => {
  write("index.html", '<script type="module" src="./game.js"></script>');
  write("game.js", 'import url from "./floor.obj?warren"; console.log(url);');
  const floor = (size: number) => `v 0 0 0\nv 0 0 ${size}\nv ${size} 0 0\nf 1 2 3\n`;
  write("older.obj", floor(4));
  write("floor.obj", floor(2));
  async function areaAndCompiles(): Promise<number[]> {
    let compiles = 0;
    const customLogger = createLogger("silent");
    customLogger.info = (line) => void (compiles += Number(line.includes("warren: compiling")));
    const plugins = [warren({ tool: NATIVE })];
    await build({ ...vite, plugins, customLogger, build: { assetsInlineLimit: 0 } });
    const name = readdirSync(join(folder, "dist/assets")).find((each) => each.endsWith(".wrn"));
    return [(await Level.fromBytes(read(`dist/assets/${name ?? ""}`))).info.area, compiles];
  }
  assert.deepEqual(await areaAndCompiles(), [2, 1]);
  assert.deepEqual(await areaAndCompiles(), [2, 0]);
  renameSync(join(folder, "older.obj"), join(folder, "floor.obj"));
  assert.deepEqual(await areaAndCompiles(), [8, 1]);
});

test("Vite's server compiles again when any input is saved, and names a fault", async (context) => {
  const pane = "mtllib a$b.mtl\nusemtl pane\nv 0 0 0\nv 4 0 0\nv 0 4 0\nf 1 2 3\n";
  write("my pane.obj", pane);
  write("a$b.mtl", "newmtl pane\n");
  const plugins = [warren({ tool: NATIVE, flags: ["--scale", "2"] })];
  const server = await createServer({ ...vite, plugins, server: { host: "127.0.0.1", port: 0 } });
  context.after(() => server.close());
  await server.listen();
  const origin = server.resolvedUrls?.local[0];
  const textAt = async (url = "") => (await fetch(new URL(url, origin))).text();

  const urls = new Set<string>();
  /** Follows the imports as a browser would, and describes the level's triangle or the error. */
  async function served(): Promise<string> {
    const code = await server.transformRequest("/my pane.obj?warren").then(
      (result) => result?.code ?? "",
      (error: unknown) => String(error),
    );
    const imported = /from "(.*?)"/.exec(code)?.[1];
    if (!imported) return code;
    const url = /default "(.*?)"/.exec(await textAt(imported))?.[1] ?? "";
    urls.add(url);
    const level = await Level.load(new URL(url, origin));
    return `${level.triangle(0).kind} ${level.info.area}`;
  }
  async function assertBecomes(pattern: RegExp): Promise<void> {
    for (let tries = 0; tries < 600 && !pattern.test(await served()); tries++)
      await setTimeout(100);
    assert.match(await served(), pattern);
  }

  await assertBecomes(/^solid 32$/);
  write("a$b.mtl", "newmtl pane\nd 0.5\n");
  await assertBecomes(/^see-through 32$/);
  write("my pane.obj", "v 0 0 0\n");
  await assertBecomes(/my pane\.obj: it has no faces/);
  write("my pane.obj", pane.replace("v 4", "v 2"));
  await assertBecomes(/^see-through 16$/);
  assert.ok(urls.size >= 3, "a page that caches by URL would keep an old level");
});
