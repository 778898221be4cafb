import { WorkerPool } from "../platform/worker_pool.ts";
import type { DatsSource } from "./dats_source.ts";
import { button, type Child, div, element, fill, heading, notice, progress, span } from "./dom.ts";
import { messageOf } from "./failures.ts";
import { droppedFiles, type PickedFile, pickedFiles } from "./local_files.ts";
import { Picks } from "./picks.ts";
import { type NamedOrigin, Session } from "./session.ts";
import { welcomeScreen } from "./welcome.ts";
import { demoWorker } from "./worker/demo_worker.ts";

async function demoWorld(): Promise<NamedOrigin> {
  using pool = new WorkerPool(demoWorker, undefined, { size: 1 });
  return { name: "Demo world", origin: await pool.run("build", undefined) };
}

const text = (words: string, className = ""): HTMLElement => element("p", className, {}, words);

/** The screen that asks for dats until some open. */
class DatsPicker {
  readonly #picks = new Picks();
  readonly #status = div("status stack");
  readonly #choices = element("fieldset", "choices");
  readonly #onOpen: (session: Session) => void;

  constructor(onOpen: (session: Session) => void) {
    this.#onOpen = onOpen;
    fill(
      this.#choices,
      div(
        "choice drop",
        heading("h2", "Your own dats"),
        text("Drop the folder that holds client_portal.dat and client_cell_1.dat anywhere here."),
        div(
          "row",
          this.#fileButton("Choose the folder", "primary", { webkitdirectory: true }),
          this.#fileButton("Choose files", "", { multiple: true, accept: ".dat" }),
        ),
      ),
      div(
        "choice",
        heading("h2", "No dats at hand?"),
        text("Visit an island that is generated on the spot, in the same format."),
        div(
          "row",
          button("Try the demo world", () => this.#attempt("Generating the island", demoWorld)),
        ),
      ),
    );
    const screen = welcomeScreen(
      this.#choices,
      this.#status,
      text(
        "Your files stay on this computer, even where the browser's dialog says “upload”. " +
          "The page reads the parts that it needs, and changes nothing.",
        "fine",
      ),
    );
    screen.ondragover = screen.ondragleave = screen.ondrop = (event) => {
      event.preventDefault();
      screen.classList.toggle("dragged-over", event.type === "dragover");
      if (event.type === "drop") this.#add(droppedFiles(event.dataTransfer!));
    };
    fill(document.body, screen);
  }

  #fileButton(name: string, className: string, kind: Partial<HTMLInputElement>): HTMLElement {
    const input = element("input", "", { type: "file", hidden: true, ...kind });
    input.onchange = () => {
      this.#add(pickedFiles(input.files!));
      input.value = ""; // So that the same choice can be made again, once its fault is mended.
    };
    return span("", button(name, () => input.click(), className), input);
  }

  #add(files: PickedFile[] | Promise<PickedFile[]>): void {
    this.#attempt("Opening the dats", async () => {
      this.#picks.add(await files);
      return this.#picks.origin();
    });
  }

  /** `find` gives nothing while a dat or a choice of language is still needed. */
  async #attempt(
    caption: string,
    find: () => NamedOrigin | undefined | Promise<NamedOrigin | undefined>,
  ): Promise<void> {
    if (this.#choices.disabled) return;
    this.#choices.disabled = true;
    fill(this.#status, progress(caption));
    try {
      const dats = await find();
      if (dats) return this.#onOpen(await Session.open(dats));
      fill(this.#status, this.#nextStep());
    } catch (error) {
      const damaged = this.#picks.discardCauseOf(error);
      fill(this.#status, notice("error", messageOf(error)), this.#nextStep(damaged));
    }
    this.#choices.disabled = false;
  }

  /** What has been picked, and what is left to do. `damaged` is a file that was just left out. */
  #nextStep(damaged?: string): Child {
    const picks = this.#picks, { names, needed, languages } = picks;
    if (names.length === 0 && !damaged) return undefined;
    const open = (name: string, language?: string): HTMLElement =>
      button(
        name,
        () => this.#attempt("Opening the dats", () => picks.origin(language)),
        "primary",
      );
    const ways = languages.length > 1
      ? languages.map((language) => open(`Open in ${language}`, language))
      : [damaged && open(`Go on without ${damaged}`)];
    return notice(
      "info",
      div(
        "stack",
        names.length > 0 && div("", span("dim", "Picked: "), names.join(", ")),
        needed.length > 0
          ? element("strong", "", {}, `Still needed: ${needed.join(" and ")}`)
          : div("row", ...ways),
      ),
    );
  }
}

/** Dats from the visitor's own disk, or the demo world. */
export class PickedDats implements DatsSource {
  #last: NamedOrigin | undefined;

  async open(): Promise<Session> {
    if (this.#last) return Session.open(this.#last);
    return this.#last = await new Promise<Session>((resolve) => new DatsPicker(resolve));
  }

  /** Each new worker loads the script from the page's server. */
  async outage(): Promise<string | undefined> {
    const response = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).catch(
      () => {},
    );
    return response?.ok ? undefined : "The page's server does not answer. Check your connection.";
  }

  /** A browser does not read a file again once it has changed. */
  forget(): void {
    this.#last = undefined;
  }
}
