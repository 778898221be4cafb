import { clamp } from "../../base/math.ts";
import { formatLandblock, type MapPoint } from "../../space/landblocks.ts";
import { formatCoordinates, placeAt } from "../../space/places.ts";
import { div, element, fill, span } from "../dom.ts";
import { canvasOf } from "../pictures.ts";
import type { WorldMap } from "../worker/world_map.ts";

/** In pixels of the screen. */
const KEY_STEP = 12;
const LONGEST_CLICK = 4;
const LARGEST_ZOOM = 32;
const LABEL = { width: 90, height: 15 };

const ARROWS: Record<string, MapPoint> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** A place to show on the map, in world metres. One with a heading is the camera. */
export interface Marker extends MapPoint {
  name?: string;
  heading?: number;
}

/** The map, to drag and zoom. A click, or Enter, chooses the point under the cross. */
export class MapCanvas {
  readonly element: HTMLElement;
  readonly canvas: HTMLCanvasElement = element("canvas", "", {
    tabIndex: 0,
    role: "application",
    ariaLabel: "The map. The arrows move a cross, plus and minus zoom, and Enter goes there.",
  });
  readonly #readout = element("span", "id", { role: "status" });
  readonly #map: WorldMap;
  readonly #picture: HTMLCanvasElement;
  readonly #markers: Marker[];
  readonly #choose: (at: MapPoint) => void;
  /** Screen pixels for each of the map's, and where on the screen its top left is. */
  #zoom = 0;
  #leastZoom = 0;
  #corner = { x: 0, y: 0 };
  #cross = { x: 0, y: 0 };

  constructor(map: WorldMap, markers: Marker[], choose: (at: MapPoint) => void) {
    this.#map = map;
    this.#picture = canvasOf(map, "");
    this.#markers = markers;
    this.#choose = choose;
    const help = span("dim", "Click to go there. Drag to move, and use the wheel to zoom.");
    this.element = div("stack", this.canvas, div("title", help, this.#readout));
    this.#listen();
    new ResizeObserver(() => this.#fit()).observe(this.canvas);
  }

  #fit(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width * height === 0) return;
    const { left, top, right, bottom } = this.#map.land;
    Object.assign(this.canvas, {
      width: width * devicePixelRatio,
      height: height * devicePixelRatio,
    });
    this.#leastZoom = Math.min(width / this.#map.width, height / this.#map.height);
    this.#zoom = Math.min(width / (right - left), height / (bottom - top));
    this.#corner = {
      x: (width - this.#zoom * (left + right)) / 2,
      y: (height - this.#zoom * (top + bottom)) / 2,
    };
    this.#cross = { x: width / 2, y: height / 2 };
    this.#draw();
  }

  #toScreen({ x, y }: MapPoint): MapPoint {
    const { west, north, metresPerPixel } = this.#map;
    const scale = this.#zoom / metresPerPixel;
    return { x: this.#corner.x + (x - west) * scale, y: this.#corner.y + (north - y) * scale };
  }

  /** The point under the cross, in world metres, if there is land. */
  get #target(): MapPoint | undefined {
    const { west, north, metresPerPixel, width, pixels } = this.#map;
    const column = (this.#cross.x - this.#corner.x) / this.#zoom;
    const row = (this.#cross.y - this.#corner.y) / this.#zoom;
    const at = { x: west + column * metresPerPixel, y: north - row * metresPerPixel };
    const isLand = placeAt(at.x, at.y) &&
      pixels[4 * (Math.floor(row) * width + Math.floor(column)) + 3];
    return isLand ? at : undefined;
  }

  #zoomBy(factor: number): void {
    const zoom = clamp(this.#zoom * factor, this.#leastZoom, LARGEST_ZOOM);
    for (const axis of ["x", "y"] as const) {
      this.#corner[axis] += (this.#cross[axis] - this.#corner[axis]) * (1 - zoom / this.#zoom);
    }
    this.#zoom = zoom;
  }

  /** At the edge, the map moves instead of the cross. */
  #step(by: MapPoint, pixels: number): void {
    for (
      const [axis, side] of [["x", this.canvas.clientWidth], [
        "y",
        this.canvas.clientHeight,
      ]] as const
    ) {
      const wanted = this.#cross[axis] + by[axis] * pixels;
      this.#cross[axis] = clamp(wanted, KEY_STEP, side - KEY_STEP);
      this.#corner[axis] += this.#cross[axis] - wanted;
    }
  }

  #go(): void {
    if (this.#target) this.#choose(this.#target);
  }

  #listen(): void {
    const { canvas } = this;
    let dragged = 0;
    canvas.onpointerdown = ({ pointerId, offsetX: x, offsetY: y }) => {
      canvas.setPointerCapture(pointerId);
      [this.#cross, dragged] = [{ x, y }, 0];
    };
    canvas.onpointermove = ({ buttons, offsetX: x, offsetY: y }) => {
      const [dx, dy] = buttons ? [x - this.#cross.x, y - this.#cross.y] : [0, 0];
      this.#corner = { x: this.#corner.x + dx, y: this.#corner.y + dy };
      this.#cross = { x, y };
      dragged += Math.hypot(dx, dy);
      this.#draw();
    };
    canvas.onclick = () => dragged <= LONGEST_CLICK && this.#go();
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.#zoomBy(2 ** (-event.deltaY / (event.deltaMode ? 9 : 300)));
      this.#draw();
    };
    canvas.onkeydown = (event) => {
      const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key in ARROWS) this.#step(ARROWS[event.key], KEY_STEP * (event.shiftKey ? 5 : 1));
      else if (factor) this.#zoomBy(factor);
      else if (event.key === "Enter") this.#go();
      else return;
      event.preventDefault();
      this.#draw();
    };
  }

  #draw(): void {
    const context = this.canvas.getContext("2d")!;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.imageSmoothingQuality = "high";
    const { width, height } = this.#picture;
    context.drawImage(
      this.#picture,
      this.#corner.x,
      this.#corner.y,
      width * this.#zoom,
      height * this.#zoom,
    );

    const style = getComputedStyle(this.canvas);
    Object.assign(context, {
      font: `600 13px ${style.fontFamily}`,
      lineJoin: "round",
      lineWidth: 3,
    });
    const outlined = (path: string, { x, y }: MapPoint, color: string, turn = 0): void => {
      const shape = new Path2D();
      shape.addPath(new Path2D(path), new DOMMatrix().translate(x, y).rotate(turn * 180 / Math.PI));
      context.fillStyle = color;
      context.stroke(shape);
      context.fill(shape);
    };
    const labels: MapPoint[] = [];
    for (const marker of this.#markers) {
      const at = this.#toScreen(marker);
      if (marker.name === undefined) {
        outlined("M0-11L7 8 0 4-7 8z", at, style.color, marker.heading);
      } else {
        outlined("M0-4L4 0 0 4-4 0z", at, "white");
        // The others show as the map is enlarged.
        if (
          labels.some(({ x, y }) =>
            Math.abs(x - at.x) < LABEL.width && Math.abs(y - at.y) < LABEL.height
          )
        ) continue;
        labels.push(at);
        context.strokeText(marker.name, at.x + 12, at.y + 4);
        context.fillText(marker.name, at.x + 12, at.y + 4);
      }
    }
    outlined("M-11-1h7v2h-7zM4-1h7v2H4zM-1-11h2v7h-2zM-1 4h2v7h-2z", this.#cross, "white");

    const at = this.#target;
    const landblock = at && formatLandblock(placeAt(at.x, at.y)!.landblock);
    fill(this.#readout, at ? `${formatCoordinates(at.x, at.y)} · ${landblock}` : "No land");
  }
}
