import { element, heading } from "./dom.ts";

/** The screen before the dats are open. */
export function welcomeScreen(...content: HTMLElement[]): HTMLElement {
  return element(
    "main",
    "welcome",
    {},
    element("img", "", { src: "explorer.svg", alt: "" }),
    heading("h1", "acdat explorer"),
    element(
      "p",
      "lead",
      {},
      "Fly over the world of Asheron's Call, and browse all that its files hold.",
    ),
    ...content,
  );
}
