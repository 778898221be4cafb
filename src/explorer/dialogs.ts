import { formatCount } from "../base/format_count.ts";
import { button, type Child, div, element, heading, span } from "./dom.ts";

const MOST_PROBLEMS_SHOWN = 500;

const KEYS: Record<string, [keys: string, does: string][]> = {
  Everywhere: [
    ["1 2", "The world, the records"],
    ["/", "Search"],
    ["Alt+← Alt+→", "Back, forward"],
    ["?", "These keys"],
  ],
  World: [
    ["T", "Go to a place"],
    ["M", "The map, or a dungeon's floor plan"],
    ["L", "The list of dungeons"],
    ["R", "From outside a dungeon, back into it"],
    ["I", "Inspect what is in the middle, as a click does"],
    ["P", "Save a screenshot"],
    ["← ↑ → ↓ + -", "Turn and zoom, as dragging and the wheel do"],
    ["[ ] G H", "Time of day, wireframe, HUD"],
    ["N X E", "With content: names, hidden things, enter the picked portal"],
    ["F", "Fly, or stop flying"],
    ["W A S D", "Move, in flight"],
    ["Space C", "Rise, sink"],
    ["Shift", "Fly faster; the wheel sets the speed"],
  ],
  Records: [
    ["Tab", "From the types to the list to the record"],
    ["↑ ↓", "Move within each of them"],
    ["Home End PgUp PgDn", "Leap through the list"],
    ["Enter", "Follow a link, or unfold a field"],
  ],
};

/** Opens a dialog over the page. Escape, its button or a click beside it closes it. */
export function openDialog(title: string, content: Child, className = ""): HTMLDialogElement {
  const dialog = element("dialog", className, { ariaLabel: title });
  const top = div("title", heading("h2", title), button("Close", () => dialog.close(), "quiet"));
  dialog.append(div("sheet", top, content));
  dialog.onclose = () => dialog.remove();
  dialog.onclick = ({ target }) => {
    if (target === dialog) dialog.close();
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function dialogButton(text: string, title: string, content: () => Child): HTMLElement {
  return button(text, () => openDialog(title, content()), "quiet");
}

/** A table of names and what they stand for. */
export function facts(...rows: [name: Child, value: Child][]): HTMLElement {
  const cells = rows.flatMap(([name, value]) => [
    element("dt", "", {}, name),
    element("dd", "", {}, value),
  ]);
  return element("dl", "facts", {}, ...cells);
}

export function keysPanel(): HTMLElement {
  const caps = (keys: string): HTMLElement =>
    span("row tight", ...keys.split(" ").map((key) => element("kbd", "", {}, key)));
  return div(
    "stack keys",
    ...Object.entries(KEYS).flatMap(([where, keys]) => [
      heading("h3", where),
      facts(...keys.map(([keys, does]): [Child, Child] => [caps(keys), does])),
    ]),
  );
}

export function problemList(problems: string[]): HTMLElement {
  const lines = problems.slice(0, MOST_PROBLEMS_SHOWN), rest = problems.length - lines.length;
  if (rest > 0) lines.push(`And ${formatCount(rest)} more.`);
  return element("ul", "problems", {}, ...lines.map((line) => element("li", "", {}, line)));
}

export function problemsPanel(problems: string[]): HTMLElement {
  const caveat =
    "The rest was shown without these. Only what was needed has been read, so there may be more.";
  return div("stack", element("p", "dim", {}, caveat), problemList(problems));
}
