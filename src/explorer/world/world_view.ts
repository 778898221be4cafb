import { PlatformError } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import { toPng } from "../../export/png.ts";
import { CanvasHost } from "../../platform/canvas_host.ts";
import { cellId } from "../../space/landblocks.ts";
import { FIRST_INDOOR_CELL } from "../../space/places.ts";
import type { Viewer } from "../../viewer/viewer.ts";
import type { Town } from "../../landblock/towns.ts";
import {
  button,
  div,
  element,
  fill,
  heading,
  notice,
  progress,
  saveFile,
  showErrorIn,
} from "../dom.ts";
import { isAbort, messageOf } from "../failures.ts";
import { LazyViewer } from "../lazy_viewer.ts";
import type { Thumbnails } from "../records/thumbnails.ts";
import { hashOf, type Ignore, type WorldRoute } from "../route.ts";
import type { Session } from "../session.ts";
import { AddressSync } from "./address_sync.ts";
import { type Destination, destinationOf } from "./destination.ts";
import { DungeonDialog } from "./dungeon_dialog.ts";
import { GoToBox } from "./go_to.ts";
import { Inspector } from "./inspector.ts";
import type { Marker } from "./map_canvas.ts";
import { MapDialog } from "./map_dialog.ts";
import { SettingsPanel } from "./settings.ts";
import { Spawns } from "./spawns.ts";

/** Safari refuses more than a hundred changes of the address in thirty seconds. */
const FOLLOW_INTERVAL_MS = 400;

/** The viewer's own keys, by `KeyboardEvent.code`, but those that work a button or a checkbox. */
const VIEWER_KEYS = /^(Key[EFGHNRXWASDC]|Bracket.*|Arrow.*|Minus|Equal|Numpad(Add|Subtract))$/;

/** The viewer on a canvas, with its controls beside it. */
export class WorldView {
  readonly element: HTMLElement;
  readonly shortcuts: Record<string, () => void> = {
    t: () => this.#goTo.select(),
    m: () => this.#openMap(),
    l: () => this.#listDungeons(),
    p: () => this.#saveScreenshot(),
    i: () => this.#inspectMiddle(),
  };
  /** Hears of each address that it writes. */
  onMove?: (route: WorldRoute) => void;
  /** Hears when the user has gone to another place. */
  onTravel?: () => void;

  readonly #viewer: LazyViewer;
  readonly #address: AddressSync;
  readonly #goTo: GoToBox;
  readonly #inspector: Inspector;
  readonly #map: MapDialog;
  readonly #dungeons: DungeonDialog;
  readonly #spawns: Spawns;
  readonly #towns: Promise<Town[]>;
  readonly #settings = new SettingsPanel();
  readonly #status = div("status");
  readonly #loading = element("progress", "", { hidden: true, ariaLabel: "Loading the world" });
  readonly #canvas = element("canvas", "", {
    tabIndex: 0,
    role: "application",
    ariaLabel: "The world. Press the question mark for its keys.",
  });
  readonly #fly = action("Fly", "F", () => this.#toggleFlight());
  readonly #wayBack = action("Back into the dungeon", "R", () => this.#returnInside());

  constructor(session: Session, thumbnails: Thumbnails) {
    this.#viewer = new LazyViewer(session);
    this.#map = new MapDialog(session);
    this.#dungeons = new DungeonDialog(session, thumbnails);
    this.#inspector = new Inspector((at) => this.#goTo.go(at));
    this.#towns = session.reader.run("towns", undefined);
    const find = async (text: string): Promise<Destination> =>
      destinationOf(text, await this.#towns, session);
    this.#spawns = new Spawns(session, this.#viewer);
    this.#address = new AddressSync(this.#viewer, find, {
      onPick: (entity) => this.#inspector.show(entity),
      onArrival: (viewer, isNew) => isNew ? this.#draw(viewer) : this.#inspector.clear(),
      onChoice: (choice) => this.#goTo.offer(choice),
      onAddress: (route) => this.onMove?.(route),
    });
    this.#goTo = new GoToBox(session, this.#towns, async (at) => {
      await this.#address.travel(at);
      this.onTravel?.();
      fill(this.#status);
      this.#canvas.focus();
    });
    // The canvas keeps the focus, whose loss would end flight before the click came.
    this.#fly.onmousedown = (event) => event.preventDefault();
    Object.assign(this.#wayBack, { className: "primary way-back", hidden: true });
    const controls = element(
      "aside",
      "controls stack",
      { ariaLabel: "Controls" },
      heading("h3", "Go to"),
      this.#goTo.element,
      div(
        "actions",
        action("Map", "M", this.shortcuts.m),
        action("Dungeons", "L", this.shortcuts.l),
        this.#fly,
        action("Screenshot", "P", this.shortcuts.p),
      ),
      this.#settings.element,
      element(
        "section",
        "stack",
        { ariaLabel: "Inspect" },
        heading("h3", "Inspect"),
        this.#inspector.element,
      ),
    );
    const scene = div(
      "scene",
      this.#canvas,
      this.#address.pin.element,
      this.#wayBack,
      this.#loading,
      this.#status,
    );
    this.element = element("section", "world", { ariaLabel: "World" }, scene, controls);
    const timer = setInterval(() => this.follow(), FOLLOW_INTERVAL_MS);
    session.signal.addEventListener("abort", () => clearInterval(timer));
  }

  async show(route: WorldRoute, ignore: Ignore): Promise<void> {
    document.title = "World – acdat";
    if (document.activeElement === document.body) this.#canvas.focus();
    fill(this.#status, !this.#viewer.current && progress("Starting the renderer"));
    this.#goTo.clearError();
    this.element.ariaBusy = "true";
    await this.#address.show(route, ignore).then(
      () => fill(this.#status),
      (error) => this.#showFailure(error),
    );
    this.follow();
  }

  /** Frees the cursor. */
  leave(): void {
    if (this.#viewer.current) this.#viewer.current.cameras.mode = "orbit";
  }

  /** Brings the controls and the address up to date with the viewer. */
  follow(): void {
    const viewer = this.#viewer.current;
    if (this.element.hidden || this.#address.isTravelling) return;
    this.#settings.follow(viewer);
    this.#loading.hidden = !viewer || viewer.progress === 1;
    this.element.ariaBusy = String(!this.#loading.hidden);
    if (!viewer) return;
    this.#loading.value = viewer.progress;
    this.#fly.ariaPressed = String(viewer.cameras.mode === "fly");
    this.#wayBack.hidden = viewer.dungeon === undefined ||
      (viewer.position.cellId & 0xFFFF) >= FIRST_INDOOR_CELL;
    this.#address.writeAddress();
  }

  /** Hands the viewer a key of its own that was pressed while a control had the focus. */
  takeKey(event: KeyboardEvent): boolean {
    const target = event.target as Element;
    const isOwn = target.matches("[type=range], .matches button") && event.code.startsWith("Arrow");
    if (target === this.#canvas || isOwn || !VIEWER_KEYS.test(event.code)) return false;
    this.#canvas.focus();
    this.#canvas.dispatchEvent(new KeyboardEvent("keydown", event));
    return true;
  }

  #draw(viewer: Viewer): void {
    this.#spawns.addTo(viewer);
    const present = (): void => this.#address.pin.follow(viewer);
    viewer.run((device) => Object.assign(new CanvasHost(this.#canvas, device), { present })).catch(
      (error) => {
        this.#viewer.fail(error);
        this.#showFailure(error, button("Try again", () => location.reload()));
      },
    );
  }

  #showFailure(error: unknown, remedy?: HTMLElement): void {
    if (isAbort(error)) return;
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

  #toggleFlight(): void {
    const cameras = this.#viewer.current?.cameras;
    this.#canvas.focus();
    if (cameras) cameras.mode = cameras.mode === "fly" ? "orbit" : "fly";
    this.follow();
  }

  #returnInside(): void {
    const { landblock, cell } = this.#viewer.current!.view;
    this.#goTo.go(formatId(cellId(landblock, cell!)));
  }

  #listDungeons(): void {
    this.leave();
    this.#dungeons.open((at) => this.#goTo.go(at));
  }

  async #openMap(): Promise<void> {
    this.leave();
    const viewer = this.#viewer.current, { mark } = this.#address.pin;
    const markers: Marker[] = mark && mark.dungeon === viewer?.dungeon ? [mark] : [];
    let dungeon;
    if (viewer) {
      const { eye: [x, y, eyeHeight], heading } = viewer.cameras.camera;
      markers.push({ x, y, heading });
      if (viewer.dungeon !== undefined) dungeon = { landblock: viewer.dungeon, eyeHeight };
    }
    this.#map.open(await this.#towns, { markers, dungeon }, (at) => this.#goTo.go(at));
  }

  #inspectMiddle(): void {
    const { width, height } = this.#canvas;
    this.#viewer.current?.pick(width / 2, height / 2, { width, height })
      .then((entity) => this.#inspector.show(entity), showErrorIn(this.#inspector.element));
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

function action(text: string, key: string, act: () => void): HTMLElement {
  return Object.assign(button(text, act), { title: `Key: ${key}`, ariaKeyShortcuts: key });
}
