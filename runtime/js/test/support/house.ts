// Three rooms in a row, each 6 m square and 3 m high. From above, with x to the right and z down:
//
//   0           6  7          13 14          20
//   +-----------+--+-----------+--+-----------+ 0
//   |           |  |                          |
//   |   west    |  |  middle   +--+   east    |
//   |           +--+           |  |           |
//   |           gate           |  |           |
//   +-----------+--+-----------+--+-----------+ 6
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Level } from "warren";
import { CUBE, GltfWriter, SQUARE } from "./gltf.js";

type Corner = [number, number, number];

function modelHouse(): Uint8Array<ArrayBuffer> {
  const file = new GltfWriter();
  const stone = file.material({ name: "stone", extras: { footstep: "hard" } });
  const brass = file.material({ name: "brass" });
  const paper = file.material({ name: "paper", doubleSided: true });
  const cube = file.mesh([CUBE, stone]);
  const block = (name: string, low: Corner, high: Corner, extras = {}) => {
    const translation = low.map((least, axis) => (least + high[axis]) / 2);
    const scale = low.map((least, axis) => high[axis] - least);
    file.node({ name, mesh: cube, translation, scale, extras });
  };
  const wall = (name: string, low: Corner, high: Corner) => {
    block(name, low, high, { warren_structure: true });
  };
  wall("floor", [-1, -1, -1], [21, 0, 7]);
  wall("roof", [-1, 3, -1], [21, 4, 7]);
  wall("north_wall", [-1, 0, -1], [21, 3, 0]);
  wall("south_wall", [-1, 0, 6], [21, 3, 7]);
  wall("west_wall", [-1, 0, 0], [0, 3, 6]);
  wall("east_wall", [20, 0, 0], [21, 3, 6]);
  wall("west_partition", [6, 0, 0], [7, 3, 4]);
  wall("east_partition", [13, 0, 2], [14, 3, 6]);
  block("step", [0, 0, 0], [1, 0.25, 1], { warren_kind: "detail", warren_layers: 3, weight: 40 });
  block("barrier", [19, 0, 5], [20, 3, 6], { warren_kind: "clip" });
  block("sketch", [2, 1, 2], [3, 2, 3], { warren_kind: "ignored" });
  block("pond", [8, 0, 3], [12, 1, 6], {
    warren_kind: "volume",
    warren_layers: 2,
    liquid: "water",
  });
  block("vault", [15, 0, 3], [19, 3, 6], { warren_kind: "volume" });

  const facingEast = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
  file.node({
    name: "gate",
    mesh: file.mesh([SQUARE, brass]),
    translation: [6.5, 1.5, 5],
    rotation: facingEast,
    scale: [2, 3, 1],
    extras: { warren_kind: "door" },
  });

  const detail = { warren_kind: "detail" };
  const sheet = file.mesh([SQUARE, paper]);
  const lamp = file.mesh([CUBE, brass], [SQUARE.clone().translate(0, 1, 0), stone]);
  for (const [room, x] of Object.entries({ west: 3, middle: 10, east: 17 })) {
    const children = [file.child({ name: `${room}_bulb`, mesh: cube, translation: [0, 2, 0] })];
    const extensions = room === "east" ? { KHR_lights_punctual: { light: 0 } } : {};
    file.node({
      name: `${room}_lamp`,
      mesh: lamp,
      translation: [x, 0.15, 3],
      scale: [0.3, 0.3, 0.3],
      children,
      extensions,
      extras: detail,
    });
    file.node({
      name: `${room}_poster`,
      mesh: sheet,
      translation: [x + 1.5, 2, 2],
      rotation: facingEast,
      extras: detail,
    });
  }
  const scatter = (name: string, mesh: number, places: Corner[], scale: Corner) => {
    const attributes = {
      TRANSLATION: file.accessor("VEC3", places.flat()),
      SCALE: file.accessor(
        "VEC3",
        places.flatMap(() => scale),
      ),
    };
    file.node({
      name,
      mesh,
      extensions: { EXT_mesh_gpu_instancing: { attributes } },
      extras: detail,
    });
  };
  scatter(
    "pebbles",
    cube,
    [
      [19, 0.1, 1],
      [5, 0.1, 1],
    ],
    [0.2, 0.2, 0.2],
  );
  scatter(
    "coins",
    lamp,
    [
      [18, 0.1, 4],
      [18, 0.1, 5],
    ],
    [0.2, 0.2, 0.2],
  );
  scatter("mirrored_sign", file.mesh([SQUARE, brass]), [[1.5, 2.5, 4]], [-0.5, 0.5, 0.5]);
  file.node({ name: "spawn_é", translation: [1, 1, 5], extras: { team: "red", lives: 3 } });
  return file.toBytes({ KHR_lights_punctual: { lights: [{ type: "point" }] } });
}

export const HOUSE = modelHouse();

export const COMPILER = process.env.WARREN ?? "warren";

export function compile(glb: Uint8Array, ...flags: string[]): Buffer {
  const folder = mkdtempSync(join(tmpdir(), "warren-"));
  try {
    writeFileSync(join(folder, "in.glb"), glb);
    execFileSync(COMPILER, [
      "compile",
      join(folder, "in.glb"),
      "-o",
      join(folder, "out.wrn"),
      "--quiet",
      ...flags,
    ]);
    return readFileSync(join(folder, "out.wrn"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const COMPILED_HOUSE = compile(HOUSE, "--require-sealed", "--keep-texture-coordinates");

export function openHouse(): Promise<Level> {
  return Level.fromBytes(COMPILED_HOUSE);
}
