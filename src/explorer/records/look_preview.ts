import type { Look } from "../../content/look/look.ts";
import { div, element, fill, progress, showErrorIn } from "../dom.ts";
import type { ModelLook } from "../worker/downloads.ts";
import { MotionMenu } from "./menu.ts";
import type { PanelContext } from "./panel_context.ts";

export interface LookSource {
  /** Gives the look as it is now chosen. */
  read(): Promise<Look & { name: string }>;
  /** They go before the menus of its motions. */
  controls: HTMLElement[];
  /** Hears of each look, with its motion. */
  onLook(look: ModelLook): void;
}

/** A weenie or a character that turns and plays its motions. `refresh` reads it and shows it. */
export function lookPreview(
  { read, controls, onLook }: LookSource,
  { session: { reader }, models, signal }: PanelContext,
): HTMLElement & { refresh(): void } {
  const status = div("status"), place = div("picture model", status);
  const onError = showErrorIn(status), motions = new MotionMenu(refresh);
  let offered: number | undefined;

  async function show(): Promise<void> {
    const { sourceId: id, animation = { id }, ...look } = await read();
    if (animation.id !== offered) motions.offer(await reader.run("motions", animation));
    offered = animation.id;
    signal.throwIfAborted();
    const shown = { ...look, id, animation: motions.chosen };
    onLook(shown);
    await models.show(place, shown, { isCell: false, signal, onError });
    fill(status);
  }

  function refresh(): void {
    fill(status, progress("Loading"));
    show().catch(onError);
  }

  const caption = element("figcaption", "row", {}, ...controls, ...motions.elements);
  return Object.assign(element("figure", "preview", {}, place, caption), { refresh });
}
