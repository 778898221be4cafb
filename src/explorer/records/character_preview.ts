import { DatError } from "../../base/errors.ts";
import type { CharacterBody } from "../../content/look/character.ts";
import type { Character, FaceChoice } from "../../content/look/face.ts";
import type { Look } from "../../content/look/look.ts";
import { element, labelled, slider } from "../dom.ts";
import { hashOf, type RecordsRoute } from "../route.ts";
import type { ModelLook } from "../worker/downloads.ts";
import { lookPreview } from "./look_preview.ts";
import { Menu } from "./menu.ts";
import type { PanelContext } from "./panel_context.ts";

const CHOICES: [FaceChoice, string][] = [
  ["hairStyle", "Hair"],
  ["hairColor", "Hair colour"],
  ["eyes", "Eyes"],
  ["eyeColor", "Eye colour"],
  ["nose", "Nose"],
  ["mouth", "Mouth"],
];
const SHADES = [["hairShade", "Hair shade"], ["skinShade", "Skin"]] as const;

/** As `--character` takes it. */
function textOf(name: string, { heritage: _, sex: __, ...face }: Character): string {
  const chosen = Object.entries(face).filter(([, value]) => value);
  return [name, ...chosen.map((pair) => pair.join("="))].join(" ");
}

/** A player's character, built from CharGen's choices. The address starts it, and follows it. */
export function characterPreview(
  route: RecordsRoute,
  onLook: (look: ModelLook) => void,
  context: PanelContext,
): HTMLElement {
  const { session: { reader, events }, signal } = context;
  const onchange = (): void => {
    chosenSoFar = Promise.resolve();
    preview.refresh();
  };
  const bodies = new Menu<CharacterBody>("Body", ({ name }) => name, () => {
    offerFaces();
    onchange();
  });
  const faces = CHOICES.map(([choice, label]) => (
    { choice, menu: new Menu<number>(label, String, onchange) }
  ));
  const shades = SHADES.map(([choice, label]) => (
    { choice, label, input: Object.assign(slider(0, 1, 0.01, 0), { onchange }) }
  ));
  const worn = element("input", "", {
    type: "text",
    value: route.wear ?? "",
    placeholder: "Tunic:14:0.5, Staff",
    title: "Weenies of the content, each with a dye and a shade if you like",
    spellcheck: false,
    onchange,
  });

  function offerFaces(start?: Character): void {
    for (const { choice, menu } of faces) {
      menu.offer([...Array(bodies.chosen?.choices[choice] ?? 0).keys()], start?.[choice]);
    }
  }

  async function offerAll(): Promise<void> {
    const all = await reader.run("characters", undefined);
    bodies.offer(all);
    offerFaces();
    if (!route.character) return;
    const start = await reader.run("parseCharacter", route.character);
    bodies.offer(
      all,
      all.findIndex((body) => body.heritage === start.heritage && body.sex === start.sex),
    );
    offerFaces(start);
    for (const { choice, input } of shades) input.valueAsNumber = start[choice] ?? 0;
  }

  async function read(): Promise<Look & { name: string }> {
    await chosenSoFar;
    if (!bodies.chosen) throw new DatError("missing", "It offers no bodies.");
    const { name, heritage, sex } = bodies.chosen, wear = worn.value.trim();
    const character: Character = { heritage, sex };
    for (const { choice, menu } of faces) character[choice] = menu.chosen;
    for (const { choice, input } of shades) character[choice] = input.valueAsNumber;
    const look = await reader.run("character", { character, wear });
    signal.throwIfAborted();
    // The view shows this same route again when the dats change.
    Object.assign(route, { character: textOf(name, character), wear });
    history.replaceState(null, "", hashOf(route));
    return { ...look, name };
  }

  /** A mistake in the address shows until the user makes a choice. */
  let chosenSoFar = offerAll();
  const controls = [
    bodies.element,
    ...faces.map(({ menu }) => menu.element),
    ...shades.map(({ label, input }) => labelled(label, input)),
    labelled("Wear", worn),
  ];
  const preview = lookPreview({ read, controls, onLook }, context);
  events.addEventListener("content", preview.refresh, { signal });
  preview.refresh();
  return preview;
}
