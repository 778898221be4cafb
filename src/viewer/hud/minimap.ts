import { Canvas } from "../../compositor/canvas.ts";
import { clip } from "../../compositor/host.ts";
import { type LayerStack, PANEL_COLOR } from "../../compositor/layer_stack.ts";
import {
  BLOCK_SIZE,
  BLOCKS_PER_SIDE,
  CELLS_PER_SIDE,
  landblockAt,
} from "../../space/landblocks.ts";
import type { Ground } from "../../terrain/ground.ts";
import { DungeonPlan, PLAN_TILE } from "./dungeon_plan.ts";
import type { HudState, HudTerrain } from "./hud_state.ts";
import { paintLand } from "./land_tile.ts";
import { degreesOf } from "./readouts.ts";
import { ACCENT, INK, type Theme } from "./theme.ts";
import { ChangeDetector } from "./change_detector.ts";

/** Tiles across the window. While it scrolls, it touches one more. */
const TILES_IN_VIEW = 3;
const RING = TILES_IN_VIEW + 1;

/** Handles, and the slots of the same numbers, counted from the minimap's first. */
const [FRAME, FIRST_TILE] = [0, 1];
const NORTH = FIRST_TILE + RING ** 2;
const MARKER = NORTH + 1;

/** Rightward and ahead, in units of the arrow's size. */
const ARROW = [[0, 1], [0.72, -0.8], [0, -0.38], [-0.72, -0.8]];
const OUTLINE = 0xE6101620;
const CONE = 0x80FFFFFF;
const CONE_HALF_ANGLE = Math.PI / 4.5;

function groundAt(terrain: HudTerrain, x: number, y: number): Ground | undefined {
  const isOnMap = Math.min(x, y) >= 0 && Math.max(x, y) < BLOCKS_PER_SIDE;
  return isOnMap ? terrain.groundOf(landblockAt(x, y)) : undefined;
}

function paintMarker(canvas: Canvas, { mapCell }: Theme, degrees: number): void {
  const reach = 4 * mapCell;
  const [sin, cos] = [Math.sin(degrees * Math.PI / 180), Math.cos(degrees * Math.PI / 180)];
  const [edgeSin, edgeCos] = [Math.sin(CONE_HALF_ANGLE), Math.cos(CONE_HALF_ANGLE)];
  canvas.reset(2 * reach, 2 * reach);
  for (let y = 0; y < 2 * reach; y++) {
    for (let x = 0; x < 2 * reach; x++) {
      const east = x + 0.5 - reach, north = reach - y - 0.5;
      const inside = (east * sin + north * cos) * edgeSin -
        Math.abs(east * cos - north * sin) * edgeCos + 0.5;
      const fade = 1 - (east * east + north * north) / (reach * reach);
      if (inside > 0) canvas.plot(x, y, CONE, Math.min(1, inside) * fade);
    }
  }
  const size = mapCell + 1;
  const points = ARROW.flatMap(([right, ahead]) => [
    reach + size * (right * cos + ahead * sin),
    reach - size * (ahead * cos - right * sin),
  ]);
  canvas.polygon(points, ACCENT, OUTLINE, Math.max(1, mapCell / 6));
}

/**
 * The land or dungeon around the eye, north up. Each tile is painted once and then scrolled by its
 * object's rectangle. One that leaves the window gives its slot to one that comes in opposite.
 */
export class Minimap {
  /** The side of its panel. */
  readonly side: number;
  readonly #stack: LayerStack;
  readonly #first: number;
  readonly #theme: Theme;
  readonly #tileSide: number;
  readonly #window: { left: number; top: number; width: number; height: number };
  /** `sources` is everything that a tile's pixels came from. */
  readonly #tiles = Array.from(
    { length: RING ** 2 },
    () => ({ canvas: new Canvas(), sources: new ChangeDetector() }),
  );
  readonly #marker = new Canvas();
  readonly #view = new ChangeDetector();
  readonly #heading = new ChangeDetector();
  #plan: DungeonPlan | undefined;

  /** Takes the handles and slots from `first`, and puts its top right corner at a point. */
  constructor(stack: LayerStack, first: number, theme: Theme, right: number, top: number) {
    const { font, radius, hairline, mapCell } = theme;
    const border = 3 * hairline;
    const width = TILES_IN_VIEW * CELLS_PER_SIDE * mapCell;
    this.#stack = stack;
    this.#first = first;
    this.#theme = theme;
    this.#tileSide = CELLS_PER_SIDE * mapCell;
    this.#window = { left: right - border - width, top: top + border, width, height: width };
    this.side = width + 2 * border;

    const frame = new Canvas().reset(this.side, this.side, PANEL_COLOR, radius);
    stack.place(first + FRAME, frame, right - this.side, top);
    const north = new Canvas()
      .reset(font.advance + 2 * border, font.size + 2 * border, OUTLINE, border);
    north.text(font, "N", border, border, INK);
    stack.place(first + NORTH, north, right - (this.side + north.width >> 1), top);
  }

  update(state: HudState): void {
    const { eye, dungeon, terrain } = state;
    const scale = this.#tileSide / (dungeon ? PLAN_TILE : BLOCK_SIZE);
    const x = Math.round(eye[0] * scale) | 0, y = Math.round(eye[1] * scale) | 0;
    if (
      this.#view.on(x).and(y).and(dungeon).and(state.cellId).and(terrain).and(terrain?.version)
        .and(terrain?.colors).changed
    ) this.#scrollTo(x, y, state);

    const degrees = degreesOf(state.heading);
    if (!this.#heading.on(degrees).changed) return;
    paintMarker(this.#marker, this.#theme, degrees);
    const { left, top, width } = this.#window;
    const inset = (width - this.#marker.width) / 2;
    this.#stack.place(this.#first + MARKER, this.#marker, left + inset, top + inset);
  }

  hide(): void {
    this.#stack.compositor.hide(this.#first, MARKER + 1);
  }

  /** Centres the window on a point, in pixels east and north of the world's corner. */
  #scrollTo(x: number, y: number, state: HudState): void {
    if (state.dungeon !== this.#plan?.interior) {
      this.#plan = state.dungeon && new DungeonPlan(state.dungeon);
    }
    const side = this.#tileSide;
    const { left, top, width } = this.#window;
    const [west, south] = [x - width / 2, y - width / 2];
    const { compositor } = this.#stack;
    for (let index = 0; index < RING ** 2; index++) {
      const column = Math.floor(west / side) + index % RING;
      const row = Math.floor(south / side) + Math.floor(index / RING);
      const tile = RING * (column % RING + RING) % RING ** 2 + (row % RING + RING) % RING;
      const handle = this.#first + FIRST_TILE + tile;
      const [dx, dy] = [column * side - west, south + width - (row + 1) * side];
      const whole = { sx: 0, sy: 0, width: side, height: side, dx, dy };
      const part = clip(whole, whole, this.#window);
      if (part && this.#paint(tile, column, row, state)) {
        const { sx, sy, width, height, dx, dy } = part;
        this.#stack.setImage(this.#tiles[tile].canvas, handle);
        compositor.drawTexture(handle, handle, sx, sy, width, height, left + dx, top + dy);
      } else compositor.hide(handle);
    }
  }

  /** Paints a tile unless it is current. Gives false if there is nothing to show there. */
  #paint(index: number, column: number, row: number, { terrain, cellId }: HudState): boolean {
    const { canvas, sources } = this.#tiles[index], plan = this.#plan;
    if (plan) {
      const storey = plan.storeyOf(cellId);
      if (sources.on(plan).and(column).and(row).and(storey).changed) {
        plan.paint(canvas, this.#tileSide, column, row, storey);
      }
      return true;
    }
    const ground = terrain && groundAt(terrain, column, row);
    if (!ground) return false;
    const west = groundAt(terrain, column - 1, row), east = groundAt(terrain, column + 1, row);
    const south = groundAt(terrain, column, row - 1), north = groundAt(terrain, column, row + 1);
    if (sources.on(ground).and(west).and(east).and(south).and(north).and(terrain.colors).changed) {
      paintLand(canvas, this.#theme.mapCell, [ground, west, east, south, north], terrain.colors);
    }
    return true;
  }
}
