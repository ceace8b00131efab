// Small levels for the page's tests. Each room has its floor at a height of 0.
import { CUBE, GltfWriter } from "../../../runtime/js/test/support/gltf.js";

export type Block = readonly [low: readonly number[], high: readonly number[]];

/** A floor and four walls, round a square of this side that starts at the origin. */
export function yard(side: number): Block[] {
  const end = side + 1;
  // prettier-ignore
  return [
    [[-1, -1, -1], [end, 0, end]],
    [[-1, 0, -1], [end, 3, 0]],
    [[-1, 0, side], [end, 3, end]],
    [[-1, 0, 0], [0, 3, side]],
    [[side, 0, 0], [end, 3, side]],
  ];
}

export function roof(side: number): Block {
  return [
    [-1, 3, -1],
    [side + 1, 4, side + 1],
  ];
}

/** It has no materials and no lights. `root` is the node that holds the blocks. */
export function glbOf(blocks: readonly Block[], root = {}): Buffer {
  const file = new GltfWriter();
  const mesh = file.mesh([CUBE]);
  const children = blocks.map(([low, high], index) =>
    file.child({
      name: `<b>block ${index}`,
      mesh,
      translation: low.map((least, axis) => (least + high[axis]) / 2),
      scale: low.map((least, axis) => high[axis] - least),
    }),
  );
  file.node({ children, ...root });
  return Buffer.from(file.toBytes({}));
}

/** A .glb as a .gltf, and the buffer that this knows as `uri`. */
export function split(glb: Buffer, uri: string): [gltf: Buffer, bin: Buffer] {
  const end = 20 + glb.readUInt32LE(12);
  const json = JSON.parse(glb.toString("utf8", 20, end)) as { buffers: { uri?: string }[] };
  json.buffers[0].uri = uri;
  return [Buffer.from(JSON.stringify(json)), glb.subarray(end + 8)];
}

/** Its one material is `paint`, from `room.mtl`. */
export function objOf(blocks: readonly Block[]): Buffer {
  const { position } = CUBE.toNonIndexed().attributes;
  const lines = ["mtllib room.mtl", "usemtl paint", "vt 0 0"];
  for (const [low, high] of blocks)
    for (let corner = 0; corner < position.count; corner++) {
      const at = (axis: number) => (position.getComponent(corner, axis) < 0 ? low : high)[axis];
      lines.push(`v ${at(0)} ${at(1)} ${at(2)}`);
      if (corner % 3 === 2) lines.push("f -3/1 -2/1 -1/1");
    }
  return Buffer.from(lines.join("\n"));
}

function brushOf([low, high]: Block): string {
  const [[x, y, z], [X, Y, Z]] = [
    [low[0], -high[2], low[1]],
    [high[0], -low[2], high[1]],
  ].map((corner) => corner.map((metres) => 32 * metres));
  const planes = [
    `( ${x} 0 0 ) ( ${x} 1 0 ) ( ${x} 0 1 )`,
    `( ${X} 0 0 ) ( ${X} 0 1 ) ( ${X} 1 0 )`,
    `( 0 ${y} 0 ) ( 0 ${y} 1 ) ( 1 ${y} 0 )`,
    `( 0 ${Y} 0 ) ( 1 ${Y} 0 ) ( 0 ${Y} 1 )`,
    `( 0 0 ${z} ) ( 1 0 ${z} ) ( 0 1 ${z} )`,
    `( 0 0 ${Z} ) ( 0 1 ${Z} ) ( 1 0 ${Z} )`,
  ];
  return `{\n${planes.map((plane) => `${plane} base/paint 0 0 0 1 1\n`).join("")}}\n`;
}

/** Its one texture is `base/paint`. The player starts at (1, 1) and faces +x, and the door rises. */
export function mapOf(blocks: readonly Block[], door: Block, lights: number): Buffer {
  const entities = [
    `"classname" "worldspawn"\n${blocks.map(brushOf).join("")}`,
    `"classname" "func_door"\n"angle" "-1"\n${brushOf(door)}`,
    `"classname" "info_player_start"\n"origin" "32 -32 24"\n`,
    ...Array.from(
      { length: lights },
      (_, x) => `"classname" "light"\n"light" "100"\n"origin" "${x + 8} -64 64"\n`,
    ),
  ];
  return Buffer.from(entities.map((entity) => `{\n${entity}}\n`).join(""));
}

/** One red pixel. */
export const RED_PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC",
  "base64",
);
