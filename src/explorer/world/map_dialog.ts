import { BLOCK_SIZE, blockX, blockY, type MapPoint, middleOf } from "../../space/landblocks.ts";
import type { Town } from "../../world/towns.ts";
import { openDialog } from "../dialogs.ts";
import { div, fill, progress, showErrorIn } from "../dom.ts";
import type { Session } from "../session.ts";
import type { WorldMap } from "../worker/world_map.ts";
import { MapCanvas, type Marker } from "./map_canvas.ts";

function markerOf({ name, place: { landblock, point } }: Town): Marker {
  if (!point) return { name, ...middleOf(landblock) };
  const [x, y] = [blockX(landblock), blockY(landblock)].map((block) => BLOCK_SIZE * block);
  return { name, x: x + point.x, y: y + point.y };
}

/** The map of the world. It takes every LandBlock, so it is drawn only when it is first asked for. */
export class MapDialog {
  readonly #session: Session;
  readonly #bar = progress("Drawing the map");
  #map: Promise<WorldMap> | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  open(towns: Town[], camera: Marker | undefined, choose: (at: MapPoint) => void): void {
    const place = div("chart", this.#bar);
    const dialog = openDialog("Map", place, "map");
    this.#map ??= this.#session.scan(
      (pool, channel) => pool.run("map", channel),
      ({ share }) => this.#bar.report(share),
    );
    this.#map.then((map) => {
      const markers = [...towns.map(markerOf), ...camera ? [camera] : []];
      const chart = new MapCanvas(map, markers, (at) => {
        dialog.close();
        choose(at);
      });
      fill(place, chart.element);
      chart.canvas.focus();
    }, (error) => {
      this.#map = undefined;
      showErrorIn(place)(error);
    });
  }
}
