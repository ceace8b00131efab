// Chooses where the player starts.
import { MathUtils, Vector3 } from "three";
import { NONE } from "warren";
import type { Level, Marker, Mover, RayHit, Vec3 } from "warren";

export interface Spawn {
  /** Of the body. */
  readonly centre: Vec3;
  readonly yaw: number;
}

/** A place is judged by a stroll each way. A stride is so many metres long, and so many up or down. */
const STROLL = { strides: 12, stride: 0.3, unevenness: 0.15 };
/** The Y of a normal. A face that is any steeper is no floor. */
const FLATTEST_WALL = 0.7;
/** In metres. Walls beyond this do not make a place seem to be inside. */
const SIGHT = 40;
/** Floors are sought under so many cells, and as many triangles, and on a grid with this side. */
const SAMPLES = 200;
const GRID = 12;
/** So many of the best places are tried with a body. */
const FITTINGS = 30;
const YAWS = Array.from({ length: 12 }, (_, step) => (step * Math.PI) / 6);

/**
 * By the names that the compiler takes for seeds: they start with a whole word, in any case. So
 * "spawn_2" and "SpawnPoint" are among them, and "spawner" is not.
 */
function isSpawnPoint({ name }: Marker): boolean {
  const word = /^(spawn|info_player)/i.exec(name)?.[0];
  return word !== undefined && /^(.$|.[^a-zA-Z]|[a-z][A-Z])/.test(name.slice(word.length - 1));
}

function isSeed({ properties }: Marker): boolean {
  return ["true", "1"].includes(properties.get("warren_seed") ?? "");
}

function ahead(yaw: number, metres: number): Vector3 {
  return new Vector3().setFromCylindricalCoords(metres, yaw + Math.PI, 0);
}

function above({ x, y, z }: Vec3, metres: number): Vec3 {
  return { x, y: y + metres, z };
}

/** A sample of the indices below `count`. */
function spread(count: number): number[] {
  const length = Math.min(count, SAMPLES);
  return Array.from({ length }, (_, step) => Math.floor((step * count) / length));
}

export class SpawnFinder {
  readonly #level: Level;
  readonly #mover: Mover;
  /** The character's, in metres. */
  readonly #height: number;

  constructor(level: Level, mover: Mover) {
    this.#level = level;
    this.#mover = mover;
    this.#height = 2 * (mover.character.radius + mover.character.halfSegment);
  }

  /** Under a seed or a spawn marker, or else on the best floor. There may be nowhere to stand. */
  find(seeds: readonly Vec3[]): Spawn | undefined {
    const { markers } = this.#level;
    for (const seed of seeds) {
      const spawn = this.under(seed);
      if (spawn) return spawn;
    }
    for (const { position, transform } of [
      ...markers.filter(isSpawnPoint),
      ...markers.filter(isSeed),
    ]) {
      const spawn = this.under(position);
      if (spawn) return { ...spawn, yaw: Math.atan2(transform[8], transform[10]) };
    }
    const centre = this.#bestPlace();
    return centre && { centre, yaw: this.#bestYaw(centre) };
  }

  /** On the floor that a point is over, or is sunk a little into. */
  under(point: Vec3): Spawn | undefined {
    const floor = this.#floorUnder(above(point, this.#mover.character.stepHeight));
    const centre = floor && this.#standOn(floor.point);
    return centre ? { centre, yaw: this.#bestYaw(centre) } : undefined;
  }

  /**
   * The largest floor is often a roof, and the middle of a room often has a table. A good place has
   * walls round it, which a roof lacks, and lets one stroll every way, which a table does not.
   */
  #bestPlace(): Vec3 | undefined {
    const places = [...this.#floors()]
      .filter((floor) => this.#hasHeadroom(floor))
      .map((floor) => {
        // With the root, some room every way counts for more than much room one way.
        const room = YAWS.reduce((sum, yaw) => sum + Math.sqrt(this.#stroll(floor.point, yaw)), 0);
        // From the back of a floor one sees through it, so that is a last resort.
        const trust = this.#isShown(floor) ? 1 : 0.01;
        return { feet: floor.point, score: trust * room * this.#shelterAt(floor.point) };
      })
      .sort((a, b) => b.score - a.score);
    // Rays are cheap. To fit a body among dense furniture is not, so only the best places try that.
    for (const { feet } of places.slice(0, FITTINGS)) {
      const centre = this.#standOn(feet);
      // A body that is any higher is perched on the edge of something.
      if (centre && centre.y < feet.y + this.#height / 2 + 0.1) return centre;
    }
    return undefined;
  }

  /** Cells and triangles crowd where the rooms are, even on a vast plain. A grid serves a bare level. */
  *#floors(): Generator<RayHit> {
    const level = this.#level;
    const { bounds, triangleCount } = level.info;
    const { min, max } = bounds;
    const column = ({ x, z }: Pick<Vec3, "x" | "z">) =>
      level.castRayAll({ x, y: max.y + 1, z }, { x, y: min.y - 1, z });

    for (const cell of spread(level.cells.length)) {
      const point = level.pointInCell(cell);
      const floor = point && this.#floorUnder(point);
      if (floor) yield floor;
    }
    for (const triangle of spread(triangleCount)) {
      const [a, b, c] = level.triangle(triangle).corners;
      yield* column(new Vector3().add(a).add(b).add(c).divideScalar(3));
    }
    const shares = Array.from({ length: GRID }, (_, step) => (step + 0.5) / GRID);
    for (const east of shares)
      for (const south of shares)
        yield* column({
          x: MathUtils.lerp(min.x, max.x, east),
          z: MathUtils.lerp(min.z, max.z, south),
        });
  }

  #floorUnder(point: Vec3): RayHit | null {
    return this.#level.castRay(point, { ...point, y: this.#level.info.bounds.min.y - 1 });
  }

  #standOn(feet: Vec3): Vec3 | null {
    const free = this.#mover.leaveOverlap(above(feet, this.#height / 2 + 0.05));
    const centre = free && this.#mover.stickToGround(free)?.position;
    return centre && this.#level.locate(centre) !== NONE ? centre : null;
  }

  #isShown(hit: RayHit): boolean {
    return hit.front || this.#level.triangle(hit.triangle).twoSided;
  }

  #hasHeadroom({ point, normal }: RayHit): boolean {
    const head = above(point, this.#height);
    return (
      normal.y > FLATTEST_WALL &&
      this.#level.locate(head) !== NONE &&
      !this.#level.isBlocked(above(point, 0.01), head)
    );
  }

  /** The wall that a standing player sees that way. */
  #wallFrom(feet: Vec3, yaw: number): RayHit | null {
    const eye = above(feet, 0.9 * this.#height);
    const hit = this.#level.castRay(eye, ahead(yaw, SIGHT).add(eye), { surfaces: "drawn" });
    return hit && this.#isShown(hit) ? hit : null;
  }

  /** It grows with the share of the horizon that is walled, and is over 0 even on a plain. */
  #shelterAt(feet: Vec3): number {
    return (1 + YAWS.filter((yaw) => this.#wallFrom(feet, yaw)).length) ** 2;
  }

  /**
   * The share of a stroll that can be made one way on even ground. One that ends at a drop counts
   * for little, since the edge of a bed or of a wall's top is one.
   */
  #stroll(start: Vec3, yaw: number): number {
    const level = this.#level;
    const { strides, stride, unevenness } = STROLL;
    let feet = start;
    for (let taken = 0; taken < strides; taken++) {
      const next = ahead(yaw, stride).add(feet);
      const isBlocked = (height: number) =>
        level.isBlocked(above(feet, height), above(next, height));
      if ([unevenness, 0.4 * this.#height, this.#height].some(isBlocked)) return taken / strides;
      const floor = level.castRay(above(next, unevenness), above(next, -unevenness));
      if (!floor) return (0.05 * taken) / strides;
      feet = floor.point;
    }
    return 1;
  }

  /** The longest view that has something in it, among the ways that can be walked. */
  #bestYaw(centre: Vec3): number {
    const feet = above(centre, -this.#height / 2);
    const scores = YAWS.map((yaw) => this.#stroll(feet, yaw) + (this.#wallFrom(feet, yaw)?.t ?? 0));
    return YAWS[scores.indexOf(Math.max(...scores))];
  }
}
