import { formatId } from "../../base/ids.ts";
import {
  BLOCK_SIZE,
  blockX,
  blockY,
  formatLandblock,
  type MapPoint,
  middleOf,
} from "../../space/landblocks.ts";
import { formatCoordinates, placeAt } from "../../space/places.ts";
import type { Town } from "../../landblock/towns.ts";
import { openDialog } from "../dialogs.ts";
import { button, div, fill, progress, showErrorIn } from "../dom.ts";
import type { Session } from "../session.ts";
import type { DungeonPlan } from "../worker/dungeons.ts";
import type { WorldMap } from "../worker/world_map.ts";
import { type Chart, MapCanvas, type Marker } from "./map_canvas.ts";

/** Where the user is, and what else is to be marked there. */
export interface Whereabouts {
  markers: Marker[];
  dungeon?: { landblock: number; eyeHeight: number };
}

/** On a plan, a floor that lies a metre lower counts as this much further from a click. */
const DEPTH_WEIGHT = 0.2;

function markerOf({ name, place: { landblock, point } }: Town): Marker {
  if (!point) return { name, ...middleOf(landblock) };
  const [x, y] = [blockX(landblock), blockY(landblock)].map((block) => BLOCK_SIZE * block);
  return { name, x: x + point.x, y: y + point.y };
}

function landChart(map: WorldMap, markers: Marker[]): Chart {
  return {
    name: "The map",
    image: map,
    shown: map.land,
    markers,
    placeAt({ x, y }) {
      const place = placeAt(x, y), at = formatCoordinates(x, y);
      return place && { at, caption: `${at} · ${formatLandblock(place.landblock)}` };
    },
  };
}

function planChart(plan: DungeonPlan, markers: Marker[]): Chart {
  return {
    name: "The floor plan",
    image: plan,
    shown: { left: 0, top: 0, right: plan.width, bottom: plan.height },
    markers,
    placeAt(point: MapPoint) {
      const gapTo = ({ x, y, z }: DungeonPlan["floors"][0]): number =>
        Math.hypot(x - point.x, y - point.y) - DEPTH_WEIGHT * z;
      const { cellId } = plan.floors.reduce((a, b) => gapTo(b) < gapTo(a) ? b : a);
      return { at: formatId(cellId), caption: `Cell ${formatId(cellId)}` };
    },
  };
}

/** The map of the world, or in a dungeon its floor plan. The map reads every LandBlock, once. */
export class MapDialog {
  readonly #session: Session;
  readonly #bar = progress("Drawing the map");
  #map: Promise<WorldMap> | undefined;

  constructor(session: Session) {
    this.#session = session;
    session.onChange(() => this.#map = undefined);
  }

  /** `go` gets the chosen place as text. */
  open(towns: Town[], { markers, dungeon }: Whereabouts, go: (at: string) => void): void {
    const place = div("chart", dungeon ? progress("Drawing the floor plan") : this.#bar);
    const showWorld = (): void => {
      dialog.close();
      this.open(towns, { markers: [] }, go);
    };
    const dialog = openDialog(
      dungeon ? `Dungeon ${formatLandblock(dungeon.landblock)}` : "Map",
      div("stack", place, dungeon && div("row", button("Show the world's map", showWorld))),
      "wide",
    );
    const chart = dungeon
      ? this.#session.scan((pool) => pool.run("plan", dungeon), () => {}).then((plan) =>
        planChart(plan, markers)
      )
      : this.#worldMap().then((map) => landChart(map, [...towns.map(markerOf), ...markers]));
    chart.then((chart) => {
      const map = new MapCanvas(chart, (at) => {
        dialog.close();
        go(at);
      });
      fill(place, map.element);
      map.canvas.focus();
    }, showErrorIn(place));
  }

  #worldMap(): Promise<WorldMap> {
    return this.#map ??= this.#session.scan(
      (pool, channel) => pool.run("map", channel),
      ({ share }) => this.#bar.report(share),
    );
  }
}
