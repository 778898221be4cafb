import type { EntityKind } from "../../landblock/placement.ts";
import { Setup } from "../../records/setup.ts";
import { formatCoordinates, formatLoc } from "../../space/places.ts";
import type { EntitySnapshot } from "../../world/entities.ts";
import { facts } from "../dialogs.ts";
import { element, fill, showErrorIn, span } from "../dom.ts";
import { idLink } from "../records/links.ts";
import type { Session } from "../session.ts";
import type { Link } from "../worker/links.ts";

const KIND_NAMES: Record<EntityKind, string> = {
  static: "A static object",
  building: "A building",
  scenery: "Scenery",
  cell: "A room",
  cellStatic: "Furniture",
  spawn: "A spawned object",
};

/** What was picked, with links to its model and to the entry that places it. */
export class Inspector {
  readonly element: HTMLElement = element("div", "stack picked", { role: "status" });
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
    this.clear();
  }

  clear(): void {
    fill(this.element, span("dim", "Click or tap an object to see its records."));
  }

  show(entity: EntitySnapshot | undefined): void {
    if (!entity) return fill(this.element, span("dim", "There is no object there."));
    const { kind, sourceId: id, position, location, scale } = entity;
    const source: Link = kind === "cell"
      ? { dat: "cell", type: "EnvCell", id }
      : { dat: "portal", type: Setup.owns(id) ? "Setup" : "GfxObj", id };
    const placer = span("");
    this.#session.reader.run("placer", entity)
      .then((link) => fill(placer, link ? idLink(link) : "No record"), showErrorIn(placer));
    fill(
      this.element,
      element(
        "strong",
        "",
        {},
        KIND_NAMES[kind],
        scale !== 1 && `, at ${scale.toFixed(2)}× its size`,
      ),
      facts(["Shows", idLink(source)], ["Placed by", placer], [
        "At",
        formatCoordinates(position.x, position.y),
      ]),
      element("code", "loc", { title: "Its /loc" }, formatLoc(location)),
    );
    this.element.scrollIntoView({ block: "nearest" });
  }
}
