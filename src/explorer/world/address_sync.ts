import { DatError } from "../../base/errors.ts";
import { DEFAULT_LANDBLOCK } from "../../space/places.ts";
import type { ViewerOptions } from "../../viewer/options.ts";
import type { Viewer } from "../../viewer/viewer.ts";
import { isReadFailure } from "../failures.ts";
import type { LazyViewer } from "../lazy_viewer.ts";
import { hashOf, type Ignore, type WorldRoute } from "../route.ts";
import { addressOf, type Destination, inPlainWords, SeveralPlaces } from "./destination.ts";
import { markOf, PlaceMark } from "./place_mark.ts";
import { applySettings, type Settings, settingsIn, settingsOf } from "./settings.ts";

const DEFAULT_DESTINATION = { place: { landblock: DEFAULT_LANDBLOCK }, name: "the usual start" };
const FARTHEST_ORBIT = 1e6;

type PlaceMembers = Pick<WorldRoute, "at" | "orbit">;

export interface AddressSyncListener {
  onPick: ViewerOptions["onPick"];
  /** The viewer has just opened, or has gone to another place. */
  onArrival(viewer: Viewer, isNew: boolean): void;
  /** The address has a name that several places have. */
  onChoice(choice: SeveralPlaces): void;
  /** Hears of each address that is written. */
  onAddress(route: WorldRoute): void;
}

/** Keeps the camera and the page's address in step, whichever of them moves. */
export class AddressSync {
  readonly pin: PlaceMark = new PlaceMark();
  readonly #viewer: LazyViewer;
  readonly #find: (text: string) => Promise<Destination>;
  readonly #listener: AddressSyncListener;
  /** The place in the address, and where that put the camera. It stays until the camera moves. */
  #here: PlaceMembers & { camera: string } | undefined;
  /** The address that was last shown or written, and how many navigations are under way. */
  #hash = "";
  #navigations = 0;

  constructor(
    viewer: LazyViewer,
    find: (text: string) => Promise<Destination>,
    listener: AddressSyncListener,
  ) {
    this.#viewer = viewer;
    this.#find = find;
    this.#listener = listener;
  }

  get isTravelling(): boolean {
    return this.#navigations > 0;
  }

  /** Makes the viewer show an address. It throws only if the world cannot be shown at all. */
  show(route: WorldRoute, ignore: Ignore): Promise<void> {
    const { at, orbit } = route, settings = settingsIn(route, ignore);
    const mark = history.state?.mark;
    this.#hash = location.hash;
    return this.#navigate(async () => {
      const isThere = this.#navigations === 1 && this.#here && this.#here.at === at &&
        this.#here.orbit === orbit;
      if (isThere && this.#viewer.current) return void await this.#arrive(undefined, settings);
      try {
        const destination = await this.#destinationIn(route, ignore);
        const viewer = await this.#arrive(destination, settings);
        const isNamed = at && !("distance" in destination.place);
        this.pin.mark = mark ?? (isNamed ? markOf(viewer, destination) : undefined);
        this.#stayAt(viewer, { at, orbit });
      } catch (error) {
        if (!at || !(error instanceof DatError) || isReadFailure(error)) throw error;
        const viewer = await this.#arrive(
          this.#viewer.current ? undefined : DEFAULT_DESTINATION,
          settings,
        );
        ignore("at", error.message);
        if (error instanceof SeveralPlaces) this.#listener.onChoice(error);
        this.#stayAt(viewer, addressOf(viewer.view));
      }
    });
  }

  /** Goes to a place, and only then adds a step to the history. */
  travel(text: string): Promise<void> {
    this.writeAddress();
    const from = location.hash;
    return this.#navigate(async () => {
      const destination = await this.#find(text);
      const viewer = await this.#arrive(destination);
      this.pin.mark = markOf(viewer, destination);
      this.#stayAt(viewer, { at: text });
      if (location.hash === from) this.#write(viewer, "pushState");
    });
  }

  /** Brings the address up to date with the viewer. */
  writeAddress(): void {
    const viewer = this.#viewer.current;
    // An address that has just changed may not have reached `show` yet.
    if (!viewer || !this.#here || this.isTravelling || location.hash !== this.#hash) return;
    const members = addressOf(viewer.view);
    if (JSON.stringify(members) !== this.#here.camera) this.#stayAt(viewer, members);
    this.#write(viewer, "replaceState");
  }

  async #navigate(work: () => Promise<void>): Promise<void> {
    this.#navigations++;
    await work().finally(() => this.#navigations--);
  }

  async #destinationIn({ at, orbit }: WorldRoute, ignore: Ignore): Promise<Destination> {
    const destination = at ? await this.#find(at) : DEFAULT_DESTINATION;
    if (!orbit) return destination;
    const distance = Number(orbit), place: Destination["place"] = destination.place;
    if (distance > 0 && distance <= FARTHEST_ORBIT && place.point?.z !== undefined) {
      return { ...destination, place: { ...place, distance } };
    }
    ignore("orbit", "It must be a distance in metres, beside a /loc.");
    return destination;
  }

  /** Opens the viewer if need be. Without a destination or settings, those stay as they are. */
  #arrive(destination?: Destination, settings?: Settings): Promise<Viewer> {
    const { onPick, onArrival } = this.#listener;
    const options = {
      at: destination?.place,
      radius: settings?.radius,
      far: settings?.far,
      onPick,
    };
    return this.#viewer.use(options, async (viewer, isNew) => {
      if (settings) await applySettings(viewer, settings);
      if (destination && !isNew) await viewer.goTo(destination.place);
      if (destination || isNew) onArrival(viewer, isNew);
      return viewer;
    }).catch((error) => Promise.reject(destination ? inPlainWords(error, destination) : error));
  }

  #stayAt(viewer: Viewer, members: PlaceMembers): void {
    this.#here = { ...members, camera: JSON.stringify(addressOf(viewer.view)) };
  }

  #write(viewer: Viewer, how: "pushState" | "replaceState"): void {
    const { at, orbit } = this.#here!;
    const route: WorldRoute = { view: "world", at, orbit, ...settingsOf(viewer) };
    if (hashOf(route) === location.hash) return;
    history[how]({ mark: this.pin.mark }, "", this.#hash = hashOf(route));
    this.#listener.onAddress(route);
  }
}
