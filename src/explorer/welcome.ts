import { WorkerPool } from "../platform/worker_pool.ts";
import { button, div, element, fill, heading, progress, showErrorIn, span } from "./dom.ts";
import { droppedFiles, type NamedOrigin, originOfFiles, pickedFiles } from "./local_dats.ts";
import { Session } from "./session.ts";
import { demoWorker } from "./worker/demo_worker.ts";

async function demoWorld(): Promise<NamedOrigin> {
  using pool = new WorkerPool(demoWorker, undefined, { size: 1 });
  return { name: "Demo world", origin: await pool.run("build", undefined) };
}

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

/** Asks for dats until some open. */
export function askForDats(): Promise<Session> {
  const { promise, resolve } = Promise.withResolvers<Session>();
  const status = div("status");
  const choices = element("fieldset", "choices");

  function attempt(caption: string, find: () => NamedOrigin | Promise<NamedOrigin>): void {
    if (choices.disabled) return;
    choices.disabled = true;
    fill(status, progress(caption));
    (async () => resolve(await Session.open(await find())))().catch((error) => {
      choices.disabled = false;
      showErrorIn(status)(error);
    });
  }

  function picker(text: string, className: string, kind: Partial<HTMLInputElement>): HTMLElement {
    const input = element("input", "", { type: "file", hidden: true, ...kind });
    input.onchange = () => {
      attempt("Opening the dats", () => originOfFiles(pickedFiles(input.files!)));
      input.value = ""; // So that the same choice can be made again, once its fault is mended.
    };
    return span("", button(text, () => input.click(), className), input);
  }

  const text = (words: string): HTMLElement => element("p", "", {}, words);
  fill(
    choices,
    div(
      "choice drop",
      heading("h2", "Your own dats"),
      text("Drop the folder that holds client_portal.dat and client_cell_1.dat anywhere here."),
      div(
        "row",
        picker("Choose the folder", "primary", { webkitdirectory: true }),
        picker("Choose files", "", { multiple: true, accept: ".dat" }),
      ),
    ),
    div(
      "choice",
      heading("h2", "No dats at hand?"),
      text("Visit an island that is generated on the spot, in the same format."),
      div("row", button("Try the demo world", () => attempt("Generating the island", demoWorld))),
    ),
  );
  const screen = welcomeScreen(
    choices,
    status,
    element(
      "p",
      "fine",
      {},
      "Your files stay on this computer, even where the browser's dialog says “upload”. " +
        "The page reads the parts that it needs, and changes nothing.",
    ),
  );
  screen.ondragover = (event) => {
    event.preventDefault();
    screen.classList.add("dragged-over");
  };
  screen.ondragleave = () => screen.classList.remove("dragged-over");
  screen.ondrop = (event) => {
    event.preventDefault();
    screen.classList.remove("dragged-over");
    attempt("Opening the dats", async () => originOfFiles(await droppedFiles(event.dataTransfer!)));
  };
  fill(document.body, screen);
  return promise;
}
