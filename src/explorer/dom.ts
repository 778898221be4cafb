// The page is built from these alone. None of them parses markup, so a string stays text.

import { isAbort, messageOf } from "./failures.ts";

export type Child = Node | string | false | undefined;

type Tags = HTMLElementTagNameMap;

/** `element("a", "chip", { href }, "text")`: a tag, its classes, its properties and its children. */
export function element<Tag extends keyof Tags>(
  tag: Tag,
  className = "",
  properties: Partial<Omit<Tags[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): Tags[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  if (className) made.className = className;
  fill(made, ...children);
  return made;
}

export const div = (className: string, ...children: Child[]): HTMLDivElement =>
  element("div", className, {}, ...children);

export const span = (className: string, ...children: Child[]): HTMLSpanElement =>
  element("span", className, {}, ...children);

export const heading = (tag: "h1" | "h2" | "h3", ...children: Child[]): HTMLHeadingElement =>
  element(tag, "", {}, ...children);

/** Replaces the children of `parent`. */
export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(text: Child, onclick: () => void, className = ""): HTMLButtonElement {
  return element("button", className, { type: "button", onclick }, text);
}

/** A control with its name beside it. */
export function labelled(name: string, control: HTMLElement, ...after: Child[]): HTMLLabelElement {
  control.ariaLabel = name;
  return element("label", "labelled", {}, span("", name), control, ...after);
}

export function slider(min: number, max: number, step: number, value: number): HTMLInputElement {
  const text = { min: `${min}`, max: `${max}`, step: `${step}`, value: `${value}` };
  return element("input", "", { type: "range", ...text });
}

/** A bar with a caption. Until `report` is called it shows only that work is going on. */
export function progress(caption: string): HTMLElement & { report(share?: number): void } {
  const bar = element("progress", "", { ariaLabel: caption });
  return Object.assign(div("progress", span("", caption), bar), {
    report(share?: number): void {
      if (share !== undefined) bar.value = share;
    },
  });
}

export function notice(kind: "error" | "info", ...children: Child[]): HTMLElement {
  return element(
    "div",
    `notice ${kind}`,
    { role: kind === "error" ? "alert" : "status" },
    ...children,
  );
}

/** A notice with a button that empties `place`. */
export function closable(
  kind: "error" | "info",
  place: Element,
  ...children: Child[]
): HTMLElement {
  const close = button("Close", () => fill(place), "quiet");
  return notice(kind, div("title", div("", ...children), close));
}

/** Gives a handler of rejections that shows the error in `place`. Cancelled work shows nothing. */
export function showErrorIn(place: Element): (error: unknown) => void {
  return (error) => {
    if (!isAbort(error)) fill(place, notice("error", messageOf(error)));
  };
}

/** Lets the up and down arrows move the focus among the visible matches of `selector`. */
export function moveFocusByArrows(container: HTMLElement, selector: string): void {
  container.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.altKey) return;
    const stops = [...container.querySelectorAll<HTMLElement>(selector)]
      .filter((stop) => stop.checkVisibility());
    stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
    event.preventDefault();
  });
}

/** Hands a file to the browser's downloads. */
export function saveFile(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  element("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
