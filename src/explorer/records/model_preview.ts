import { DatError } from "../../base/errors.ts";
import { formatId, parseId } from "../../base/ids.ts";
import { Animation, MotionTable } from "../../records/animation.ts";
import { Setup } from "../../records/setup.ts";
import { div, element, fill, labelled, notice, progress, showErrorIn, slider } from "../dom.ts";
import type { ModelLook } from "../worker/downloads.ts";
import type { Link } from "../worker/links.ts";
import type { Garment } from "../worker/model_choices.ts";
import { Menu, MotionMenu } from "./menu.ts";
import type { PanelContext } from "./panel_context.ts";

const MODELS = ["GfxObj", "Setup", "EnvCell"];

/** These show on a body that suits them. */
const ACCESSORIES = ["ClothingTable", "Animation", "MotionTable"];

export const hasModelPreview = (type: string): boolean =>
  MODELS.includes(type) || ACCESSORIES.includes(type);

function animationIdIn(text: string): number {
  const id = parseId(text);
  if (id !== undefined && (Animation.owns(id) || MotionTable.owns(id))) return id;
  const reason = `“${text}” is neither an Animation (0x03…) nor a MotionTable (0x09…).`;
  throw new DatError("invalid", reason);
}

/** A model that turns, with what can dress and move it. `onLook` hears of each choice. */
export function modelPreview(
  { type, id }: Link,
  onLook: (look: ModelLook) => void,
  { session: { reader }, models, signal }: PanelContext,
): HTMLElement {
  const status = div("status");
  const place = div("picture model", status);
  /** Gives a handler that runs `steps`, and then shows what is chosen. */
  const after = (...steps: (() => unknown)[]) => (): void => {
    fill(status, progress("Loading"));
    (async () => {
      for (const step of steps) await step();
      signal.throwIfAborted();
      await show();
    })().catch(showErrorIn(status));
  };

  const bodies = new Menu<number>("Body", formatId, after(offerGarments, offerMotions));
  const garments = new Menu<Garment | undefined>(
    "Clothing",
    (garment) => garment ? formatId(garment.tableId) : "None",
    after(offerDyes),
  );
  const dyes = new Menu<number | undefined>("Dye", (dye) => `${dye ?? "None"}`, after());
  const shade = Object.assign(slider(0, 1, 0.01, 0), { onchange: after() });
  const shading = Object.assign(labelled("Shade", shade), { hidden: true });
  const motions = new MotionMenu(after());
  const played = element("input", "id", {
    type: "text",
    placeholder: "Animation or table id",
    spellcheck: false,
    onchange: after(offerMotions),
  });

  const bodyId = (): number | undefined => MODELS.includes(type) ? id : bodies.chosen;
  const hasSetup = (): boolean => type !== "EnvCell" && Setup.owns(bodyId() ?? 0);

  async function offerBodies(): Promise<void> {
    if (ACCESSORIES.includes(type)) bodies.offer(await reader.run("bodies", id));
  }

  async function offerGarments(): Promise<void> {
    const all = [undefined, ...hasSetup() ? await reader.run("garments", bodyId()!) : []];
    garments.offer(all, all.findIndex((garment) => garment?.tableId === id));
    offerDyes();
  }

  function offerDyes(): void {
    dyes.offer([...garments.chosen?.templates ?? [], undefined]);
  }

  async function offerMotions(): Promise<void> {
    const isPlayable = type === "Animation" || type === "MotionTable";
    const source = played.value.trim() ? animationIdIn(played.value) : isPlayable ? id : bodyId();
    motions.offer(hasSetup() ? await reader.run("motions", { id: source! }) : []);
  }

  async function show(): Promise<void> {
    const body = bodyId();
    if (!body) {
      return fill(place, div("status", notice("info", "No Setup in these dats suits it.")));
    }
    const [garment, template] = [garments.chosen, dyes.chosen];
    shading.hidden = template === undefined;
    const appearance = garment &&
      { clothing: [{ tableId: garment.tableId, template, shade: shade.valueAsNumber }] };
    const look = { id: body, animation: motions.chosen, appearance };
    onLook(look);
    const onError = showErrorIn(status);
    await models.show(place, look, { isCell: type === "EnvCell", signal, onError });
    fill(status);
  }

  after(offerBodies, offerGarments, offerMotions)();
  const controls = [bodies, garments, dyes].map(({ element }) => element)
    .concat(shading, type === "Setup" ? labelled("Play", played) : [], motions.elements);
  return element("figure", "preview", {}, place, element("figcaption", "row", {}, ...controls));
}
