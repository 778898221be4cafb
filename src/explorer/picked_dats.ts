import { WorkerPool } from "../platform/worker_pool.ts";
import { ADDED_ENDINGS, type Additions } from "./additions.ts";
import type { DatsSource } from "./dats_source.ts";
import { button, type Child, div, element, fill, heading, notice, progress, span } from "./dom.ts";
import { messageOf } from "./failures.ts";
import { fileButton, takeDrops, type TakeFiles } from "./local_files.ts";
import { isDat, Picks } from "./picks.ts";
import { type NamedOrigin, Session } from "./session.ts";
import { welcomeScreen } from "./welcome.ts";
import { demoWorker } from "./worker/demo_worker.ts";

async function demoWorld(additions: Additions): Promise<NamedOrigin> {
  using pool = new WorkerPool(demoWorker, undefined, { size: 1 });
  const { origin, content } = await pool.run("build", undefined);
  additions.add([{ folder: "", file: new File([content], "demo-content.sql") }]);
  return { name: "Demo world", origin };
}

const text = (words: string, className = ""): HTMLElement => element("p", className, {}, words);

/** The screen that asks for dats until some open. */
class DatsPicker {
  readonly #picks = new Picks();
  readonly #status = div("status stack");
  readonly #choices = element("fieldset", "choices");
  readonly #additions: Additions;
  readonly #onOpen: (session: Session) => void;

  constructor(additions: Additions, onOpen: (session: Session) => void) {
    this.#additions = additions;
    this.#onOpen = onOpen;
    fill(
      this.#choices,
      div(
        "choice drop",
        heading("h2", "Your own dats"),
        text("Drop the folder that holds client_portal.dat and client_cell_1.dat anywhere here."),
        text(
          "For people, doors and names, add a server's .sql, .zip or Content folder, now or later.",
        ),
        div(
          "row",
          fileButton("Choose the folder", "folder", this.#add, "primary"),
          fileButton("Choose files", `.dat,${ADDED_ENDINGS}`, this.#add),
        ),
      ),
      div(
        "choice",
        heading("h2", "No dats at hand?"),
        text("Visit an island that is generated on the spot, in the same format."),
        div(
          "row",
          button(
            "Try the demo world",
            () => this.#attempt("Generating the island", () => demoWorld(additions)),
          ),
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
    fill(document.body, screen);
    takeDrops(document.body, this.#add);
  }

  readonly #add: TakeFiles = (files) =>
    void this.#attempt("Opening the dats", async () => {
      const picked = await files, hasContent = this.#additions.add(picked);
      if (!hasContent || picked.some(({ file }) => isDat(file))) this.#picks.add(picked);
      return this.#picks.origin();
    });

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
    const picks = this.#picks, { needed, languages } = picks;
    const names = [...picks.names, ...this.#additions.names];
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
  readonly #additions: Additions;
  #last: NamedOrigin | undefined;

  /** Content and spawns that are picked with the dats go to `additions`. */
  constructor(additions: Additions) {
    this.#additions = additions;
  }

  async open(): Promise<Session> {
    if (this.#last) return Session.open(this.#last);
    return this.#last = await new Promise<Session>((resolve) =>
      new DatsPicker(this.#additions, resolve)
    );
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
