import { DatError, PlatformError } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import { toPng } from "../../export/png.ts";
import { CanvasHost } from "../../platform/canvas_host.ts";
import {
  DEFAULT_LANDBLOCK,
  formatCoordinates,
  parsePlace,
  type Place,
  type Position,
} from "../../space/places.ts";
import type { Viewer } from "../../viewer/viewer.ts";
import { MIDDAY } from "../../world/daylight.ts";
import type { EntitySnapshot } from "../../world/entities.ts";
import { type Town, townNamed } from "../../world/towns.ts";
import {
  button,
  div,
  element,
  fill,
  heading,
  messageOf,
  notice,
  progress,
  saveFile,
  showErrorIn,
  span,
} from "../dom.ts";
import { LazyViewer } from "../lazy_viewer.ts";
import { go, hashOf, type WorldRoute } from "../route.ts";
import type { Session } from "../session.ts";
import { inspection } from "./inspector.ts";
import { MapDialog } from "./map_dialog.ts";
import { applySwitches, distancesOf, settingsOf, SettingsPanel } from "./settings.ts";

/** Safari refuses more than a hundred changes of the address in thirty seconds. */
const FOLLOW_INTERVAL_MS = 400;

/** A /loc without its brackets and idle digits, which is exact to a millimetre. */
function shortLoc({ cellId, frame: { origin, orientation: { w, x, y, z } } }: Position): string {
  const rounded = (digits: number, ...values: number[]): number[] =>
    values.map((value) => Number(value.toFixed(digits)));
  return [formatId(cellId), ...rounded(3, origin.x, origin.y, origin.z), ...rounded(5, w, x, y, z)]
    .join(" ");
}

function placeNamed(text: string | undefined, towns: Town[]): Place {
  if (!text) return { landblock: DEFAULT_LANDBLOCK };
  const place = parsePlace(text) ?? townNamed(towns, text)?.place;
  if (place) return place;
  const forms = "a landblock (A9B4), coordinates (42.1N, 33.6E), a cell id or a /loc";
  const names = towns.map(({ name }) => name).join(", ");
  throw new DatError(
    "invalid",
    `“${text}” is not a place on the map. Give ${forms}${names && `, or one of ${names}`}.`,
  );
}

/** The viewer on a canvas, with its controls beside it. The address follows the camera. */
export class WorldView {
  readonly element: HTMLElement;
  readonly shortcuts: Record<string, () => void> = {
    t: () => this.#goTo.select(),
    m: () => this.#openMap(),
    p: () => this.#saveScreenshot(),
    i: () => this.#inspectMiddle(),
  };
  /** Hears of each address that it writes. */
  onMove?: (route: WorldRoute) => void;

  readonly #viewer: LazyViewer;
  readonly #map: MapDialog;
  readonly #towns: Promise<Town[]>;
  readonly #settings = new SettingsPanel();
  readonly #status = div("status");
  readonly #picked = element("div", "stack picked", { role: "status" });
  readonly #loading = element("progress", "", { hidden: true, ariaLabel: "Loading the world" });
  readonly #canvas = element("canvas", "", {
    tabIndex: 0,
    role: "application",
    ariaLabel: "The world. Press the question mark for its keys.",
  });
  readonly #goTo = element("input", "", {
    type: "text",
    placeholder: "Town or 42.1N 33.6E",
    title: "A town, a landblock, coordinates, a cell id or a /loc",
    ariaLabel: "Place",
    spellcheck: false,
  });
  /** The place in the address, and where that put the camera. It stays until the camera moves. */
  #here: { at: string | undefined; loc: string } | undefined;
  /** The address that was last shown or written, and how many calls of `show` are under way. */
  #hash = "";
  #journeys = 0;

  constructor(session: Session) {
    this.#viewer = new LazyViewer(session);
    this.#map = new MapDialog(session);
    this.#towns = session.reader.run("towns", undefined);
    const towns = element("datalist", "", { id: "towns" });
    this.#towns.then((all) => fill(towns, ...all.map(({ name }) => new Option(name))));
    this.#goTo.setAttribute("list", towns.id);
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      this.#travel(this.#goTo.value.trim());
    };
    const action = (text: string, key: string, act: () => void): HTMLElement =>
      Object.assign(button(text, act), { title: `Key: ${key}`, ariaKeyShortcuts: key });
    const controls = element(
      "aside",
      "controls stack",
      { ariaLabel: "Controls" },
      heading("h3", "Go to"),
      element(
        "form",
        "row tight",
        { onsubmit },
        this.#goTo,
        towns,
        element("button", "primary", {}, "Go"),
      ),
      div(
        "row tight actions",
        action("Map", "M", () => this.#openMap()),
        action("Fly", "F", () => this.#fly()),
        action("Screenshot", "P", () => this.#saveScreenshot()),
      ),
      this.#settings.element,
      element("section", "stack", { ariaLabel: "Inspect" }, heading("h3", "Inspect"), this.#picked),
    );
    fill(this.#picked, span("dim", "Click an object to see its records."));
    const scene = div("scene", this.#canvas, this.#loading, this.#status);
    this.element = element("section", "world", { ariaLabel: "World" }, scene, controls);
    setInterval(() => this.#follow(), FOLLOW_INTERVAL_MS);
  }

  async show(route: WorldRoute): Promise<void> {
    document.title = "World – acdat";
    if (document.activeElement === document.body) this.#canvas.focus();
    fill(this.#status, !this.#viewer.current && progress("Starting the renderer"));
    this.#hash = location.hash;
    this.#journeys++;
    try {
      const at = placeNamed(route.at, await this.#towns);
      const { time = MIDDAY } = route, distances = distancesOf(route);
      const onPick = (entity?: EntitySnapshot): void => this.#inspect(entity);
      await this.#viewer.use({ at, time, ...distances, onPick }, async (viewer, isNew) => {
        Object.assign(viewer, distances);
        applySwitches(viewer, route);
        if (isNew) this.#draw(viewer);
        else {
          await viewer.setTime(time);
          if (!this.#here || route.at !== this.#here.at) await viewer.goTo(at);
        }
        this.#here = { at: route.at, loc: shortLoc(viewer.position) };
      });
      fill(this.#status);
    } catch (error) {
      this.#showFailure(error);
    }
    this.#journeys--;
    this.#follow();
  }

  /** Frees the cursor. */
  leave(): void {
    if (this.#viewer.current) this.#viewer.current.cameras.mode = "orbit";
  }

  #draw(viewer: Viewer): void {
    viewer.run((device) => new CanvasHost(this.#canvas, device)).catch((error) => {
      this.#viewer.discard();
      this.#showFailure(error, button("Try again", () => location.reload()));
    });
  }

  #showFailure(error: unknown, remedy?: HTMLElement): void {
    const records = element(
      "a",
      "button primary",
      { href: hashOf({ view: "records" }) },
      "Browse the records",
    );
    const ways = this.#viewer.current
      ? [button("Close", () => fill(this.#status))]
      : [records, remedy];
    const title = this.#viewer.current ? undefined : heading("h2", "The world cannot be shown");
    fill(this.#status, notice("error", div("stack", title, messageOf(error), div("row", ...ways))));
    this.element.classList.toggle("undrawable", error instanceof PlatformError);
  }

  /** As a new step of the history, with the settings kept. */
  #travel(at: string): void {
    this.#follow();
    const viewer = this.#viewer.current;
    const route: WorldRoute = { view: "world", at, ...viewer && settingsOf(viewer) };
    this.#canvas.focus();
    if (hashOf(route) === location.hash) this.show(route);
    else go(route);
  }

  /** Brings the controls and the address up to date with the viewer. */
  #follow(): void {
    const viewer = this.#viewer.current;
    if (this.element.hidden || this.#journeys > 0) return;
    this.#settings.follow(viewer);
    this.#loading.hidden = !viewer || viewer.progress === 1;
    this.element.ariaBusy = String(!this.#loading.hidden);
    // An address that has just changed may not have reached `show` yet.
    if (!viewer || !this.#here || location.hash !== this.#hash) return;
    this.#loading.value = viewer.progress;
    const loc = shortLoc(viewer.position);
    if (loc !== this.#here.loc) this.#here = { at: loc, loc };
    const route: WorldRoute = { view: "world", at: this.#here.at, ...settingsOf(viewer) };
    if (hashOf(route) === location.hash) return;
    history.replaceState(null, "", this.#hash = hashOf(route));
    this.onMove?.(route);
  }

  #fly(): void {
    this.#canvas.focus();
    if (this.#viewer.current) this.#viewer.current.cameras.mode = "fly";
  }

  async #openMap(): Promise<void> {
    this.leave();
    const camera = this.#viewer.current?.cameras.camera;
    const marker = camera && { x: camera.eye[0], y: camera.eye[1], heading: camera.heading };
    this.#map.open(await this.#towns, marker, ({ x, y }) => this.#travel(formatCoordinates(x, y)));
  }

  #inspect(entity: EntitySnapshot | undefined): void {
    fill(this.#picked, ...entity ? inspection(entity) : [span("dim", "There is no object there.")]);
    this.#picked.scrollIntoView({ block: "nearest" });
  }

  #inspectMiddle(): void {
    const { width, height } = this.#canvas;
    this.#viewer.current?.pick(width / 2, height / 2, { width, height })
      .then((entity) => this.#inspect(entity), showErrorIn(this.#picked));
  }

  async #saveScreenshot(): Promise<void> {
    const viewer = this.#viewer.current;
    if (!viewer) return;
    fill(this.#status, progress("Taking the screenshot, once all has loaded"));
    try {
      const { width, height } = this.#canvas;
      const image = await viewer.screenshot({ width, height });
      saveFile(`acdat-${formatId(viewer.position.cellId)}.png`, toPng(image));
      fill(this.#status);
    } catch (error) {
      this.#showFailure(error);
    }
  }
}
