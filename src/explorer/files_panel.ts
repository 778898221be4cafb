import { formatCount } from "../base/format_count.ts";
import { ADDED_ENDINGS, type Additions } from "./additions.ts";
import { facts, problemList } from "./dialogs.ts";
import {
  button,
  type Child,
  closable,
  div,
  fill,
  heading,
  notice,
  progress,
  showErrorIn,
  span,
} from "./dom.ts";
import { formatSize } from "./format.ts";
import { fileButton, type TakeFiles } from "./local_files.ts";
import type { Session } from "./session.ts";
import type { OpenFile } from "./worker/dats_worker.ts";

const NOTHING_TO_ADD = "That holds no content and no spawns: no .sql, .zip or .json file.";

function holdingsOf({ content, served, addedSpawns }: Session): string {
  const spawns = served.spawns.length + addedSpawns.length, counts = content?.counts;
  return [
    counts && formatCount(counts.weenies, "weenie"),
    counts && formatCount(counts.instances, "instance"),
    spawns > 0 && formatCount(spawns, "spawn"),
  ].filter(Boolean).join(", ") || "no content";
}

/** The open files, and the way to add content and spawns to them. */
export class FilesPanel {
  /** Says how the reading of added files goes. It belongs on the page, and not in the panel. */
  readonly status: HTMLElement = div("status banner");
  readonly #session: Session;
  readonly #additions: Additions;

  constructor(session: Session, additions: Additions) {
    this.#session = session;
    this.#additions = additions;
    if (additions.problems.length > 0) this.#report();
  }

  readonly add: TakeFiles = (files) =>
    this.#change(async () => {
      if (this.#additions.add(await files)) return true;
      fill(this.status, closable("error", this.status, NOTHING_TO_ADD));
      return false;
    });

  render(canOpenOthers: boolean): HTMLElement {
    const { files, served } = this.#session, { names, problems } = this.#additions;
    const describe = ({ size, iteration }: OpenFile): string =>
      formatSize(size) + (iteration === undefined ? "" : `, iteration ${iteration}`);
    const reopen = (): void => {
      history.replaceState(null, "", location.pathname);
      location.reload();
    };
    const pick = (name: string): HTMLElement => {
      const remove = (): void => this.#change(() => (this.#additions.remove(name), true));
      const made = Object.assign(button("Remove", remove, "quiet"), {
        ariaLabel: `Remove ${name}`,
      });
      return div("title pick", span("", name), made);
    };
    return div(
      "stack",
      facts(...files.map((file): [Child, Child] => [file.name, describe(file)])),
      canOpenOthers && div("row", button("Open other dats", reopen)),
      heading("h3", "Content and spawns"),
      span(
        "dim",
        `The world has ${holdingsOf(this.#session)}. `,
        served.hasContent
          ? "The content is the server's. You can add spawns files, "
          : "Add a server's .sql, .zip or .json files, its Content folder or spawns files, ",
        "here or by dropping them on the page.",
      ),
      div("", ...names.map(pick)),
      problems.length > 0 && notice("error", problemList(problems)),
      div(
        "row",
        fileButton("Add files", ADDED_ENDINGS, this.add),
        fileButton("Add a folder", "folder", this.add),
      ),
    );
  }

  /** `edit` gives whether it changed the picks, which are then read again. */
  #change(edit: () => boolean | Promise<boolean>): void {
    const bar = progress("Reading the content");
    document.querySelector("dialog")?.close();
    fill(this.status, notice("info", bar));
    Promise.resolve(edit()).then(async (hasChanged) => {
      if (!hasChanged) return;
      await this.#additions.applyTo(this.#session, bar.report);
      this.#report();
    }).catch(showErrorIn(this.status));
  }

  #report(): void {
    const { problems } = this.#additions, holdings = `The world has ${holdingsOf(this.#session)}.`;
    const failed = `${holdings} Its files have ${formatCount(problems.length, "problem")}:`;
    fill(
      this.status,
      problems.length > 0
        ? closable("error", this.status, failed, problemList(problems))
        : closable("info", this.status, holdings),
    );
  }
}
