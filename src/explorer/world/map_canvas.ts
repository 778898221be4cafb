import { clamp } from "../../base/math.ts";
import type { MapImage } from "../../export/land_map.ts";
import { Pointers } from "../../platform/pointers.ts";
import type { MapPoint } from "../../space/landblocks.ts";
import { div, element, fill, span } from "../dom.ts";
import { canvasOf } from "../pictures.ts";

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

/** A map or a floor plan, in world metres. */
export interface Chart {
  name: string;
  image: MapImage;
  /** The pixels to show first. */
  shown: { left: number; top: number; right: number; bottom: number };
  markers: Marker[];
  /** The place at a point that is not blank: as Go to takes it, and in words. */
  placeAt(point: MapPoint): { at: string; caption: string } | undefined;
}

/** A chart to drag and zoom. A click, or Enter, chooses the place under the cross. */
export class MapCanvas {
  readonly element: HTMLElement;
  readonly canvas: HTMLCanvasElement = element("canvas", "", { tabIndex: 0, role: "application" });
  readonly #readout = element("span", "id", { role: "status" });
  readonly #chart: Chart;
  readonly #map: MapImage;
  readonly #picture: HTMLCanvasElement;
  readonly #choose: (at: string) => void;
  /** Screen pixels for each of the map's, and where on the screen its top left is. */
  #zoom = 0;
  #leastZoom = 0;
  #corner = { x: 0, y: 0 };
  #cross = { x: 0, y: 0 };

  constructor(chart: Chart, choose: (at: string) => void) {
    this.#chart = chart;
    this.#map = chart.image;
    this.#picture = canvasOf(chart.image, "");
    this.#choose = choose;
    this.canvas.ariaLabel =
      `${chart.name}. The arrows move a cross, plus and minus zoom, and Enter goes there.`;
    const help = span("dim", "Click or tap to go there. Drag to move; the wheel or a pinch zooms.");
    this.element = div("stack", this.canvas, div("title", help, this.#readout));
    this.#listen();
    new ResizeObserver(() => this.#fit()).observe(this.canvas);
  }

  #fit(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width * height === 0) return;
    const { left, top, right, bottom } = this.#chart.shown;
    Object.assign(this.canvas, {
      width: width * devicePixelRatio,
      height: height * devicePixelRatio,
    });
    this.#leastZoom = Math.min(width / this.#map.width, height / this.#map.height);
    this.#zoom = Math.min(LARGEST_ZOOM, width / (right - left), height / (bottom - top));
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

  /** The place under the cross, if there is one. */
  get #target(): ReturnType<Chart["placeAt"]> {
    const { west, north, metresPerPixel, width, pixels } = this.#map;
    const column = (this.#cross.x - this.#corner.x) / this.#zoom;
    const row = (this.#cross.y - this.#corner.y) / this.#zoom;
    const at = { x: west + column * metresPerPixel, y: north - row * metresPerPixel };
    const isDrawn = column >= 0 && column < width &&
      pixels[4 * (Math.floor(row) * width + Math.floor(column)) + 3];
    return isDrawn ? this.#chart.placeAt(at) : undefined;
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
    if (this.#target) this.#choose(this.#target.at);
  }

  #listen(): void {
    const { canvas } = this;
    const pointers = new Pointers();
    let dragged = 0;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      pointers.press(event);
      [this.#cross, dragged] = [{ x: event.offsetX, y: event.offsetY }, 0];
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => pointers.release(event);
    canvas.onpointermove = (event) => {
      const hover = { x: event.offsetX, y: event.offsetY, dx: 0, dy: 0, scale: 1 };
      const { x, y, dx, dy, scale } = pointers.move(event) ?? hover;
      this.#corner = { x: this.#corner.x + dx, y: this.#corner.y + dy };
      this.#cross = { x, y };
      this.#zoomBy(scale);
      dragged += Math.hypot(dx, dy);
      this.#draw();
    };
    canvas.onclick = () => dragged <= LONGEST_CLICK && !pointers.wasPinch && this.#go();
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

  /** Some of the map always lies under the middle of the canvas. */
  #keepInSight(): void {
    const { clientWidth, clientHeight } = this.canvas, { width, height } = this.#map;
    const within = (corner: number, side: number, pixels: number): number =>
      clamp(corner, side / 2 - pixels * this.#zoom, side / 2);
    const { x, y } = this.#corner;
    this.#corner = { x: within(x, clientWidth, width), y: within(y, clientHeight, height) };
  }

  #draw(): void {
    this.#keepInSight();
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
    for (const marker of this.#chart.markers) {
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

    fill(this.#readout, this.#target?.caption ?? "Nothing there");
  }
}
