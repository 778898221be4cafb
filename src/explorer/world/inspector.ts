import { formatId } from "../../base/ids.ts";
import type { EntityKind } from "../../landblock/placement.ts";
import { Setup } from "../../records/setup.ts";
import { formatCoordinates, formatLoc } from "../../space/places.ts";
import type { EntitySnapshot } from "../../world/entities.ts";
import { facts } from "../dialogs.ts";
import { button, element, fill, span } from "../dom.ts";
import { idLink } from "../records/links.ts";
import { hashOf, weenieRoute } from "../route.ts";
import type { Link } from "../worker/links.ts";

const KIND_NAMES: Record<EntityKind, string> = {
  static: "A static object",
  building: "A building",
  scenery: "Scenery",
  cell: "A room",
  cellStatic: "Furniture",
  weenie: "A weenie",
  spawn: "A spawned object",
};

/** A link to the entry that puts an entity where it is. */
export function placerOf({ kind, sourceId, placedBy }: EntitySnapshot): Link | undefined {
  if (kind === "cell") return { dat: "cell", type: "EnvCell", id: sourceId, field: "position" };
  if (!placedBy) return undefined;
  const { id, list, index } = placedBy, field = `${list}[${index}]`;
  if (kind === "scenery") return { dat: "portal", type: "Scene", id, field };
  return { dat: "cell", type: kind === "cellStatic" ? "EnvCell" : "LandBlockInfo", id, field };
}

function weenieLink(wcid: number): HTMLElement {
  return element("a", "id", { href: hashOf(weenieRoute(wcid)) }, `${wcid}`);
}

/** What was picked, with links to its model and to the entry that places it. */
export class Inspector {
  readonly element: HTMLElement = element("div", "stack picked", { role: "status" });
  readonly #goTo: (at: string) => void;

  constructor(goTo: (at: string) => void) {
    this.#goTo = goTo;
    this.clear();
  }

  clear(): void {
    fill(this.element, span("dim", "Click or tap an object to see its records."));
  }

  show(entity: EntitySnapshot | undefined): void {
    if (!entity) return fill(this.element, span("dim", "There is no object there."));
    const { kind, sourceId: id, position, location, scale, wcid, guid, name, destination } = entity;
    const source: Link = kind === "cell"
      ? { dat: "cell", type: "EnvCell", id }
      : { dat: "portal", type: Setup.owns(id) ? "Setup" : "GfxObj", id };
    const placer = placerOf(entity);
    fill(
      this.element,
      element(
        "strong",
        "",
        {},
        name || KIND_NAMES[kind],
        scale !== 1 && `, at ${scale.toFixed(2)}× its size`,
      ),
      facts(
        ["Shows", id ? idLink(source) : "Nothing"],
        wcid === undefined
          ? ["Placed by", placer ? idLink(placer) : "No record"]
          : ["Weenie", span("", weenieLink(wcid), span("dim", `guid ${formatId(guid!)}`))],
        ["At", formatCoordinates(position.x, position.y)],
      ),
      element("code", "loc", { title: "Its /loc" }, formatLoc(location)),
      destination && button("Enter the portal", () => this.#goTo(formatLoc(destination))),
    );
    this.element.scrollIntoView({ block: "nearest" });
  }
}
