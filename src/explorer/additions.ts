import { Content } from "../content/content.ts";
import { contentFilesOf } from "../content/reading/files.ts";
import { inPathOrder } from "../platform/file_tree.ts";
import type { PickedFile } from "./local_files.ts";
import type { Session } from "./session.ts";
import type { AddedFile } from "./worker/added_files.ts";

export const ADDED_ENDINGS = ".sql,.zip,.json,.jsonl";

const isAddable = ({ name }: File): boolean =>
  ADDED_ENDINGS.split(",").some((ending) => name.toLowerCase().endsWith(ending));

/** The content and spawns that the visitor has picked so far. Later picks lie over earlier ones. */
export class Additions {
  /** What could not be read of them, the last time. */
  problems: string[] = [];
  /** By the name of the file or folder that was picked. */
  readonly #picks = new Map<string, AddedFile[]>();
  #reading = new AbortController();

  get names(): string[] {
    return [...this.#picks.keys()];
  }

  get files(): AddedFile[] {
    return [...this.#picks.values()].flat();
  }

  /** A pick replaces the earlier one of its name, in its place. Gives whether any was of use. */
  add(picked: PickedFile[]): boolean {
    const alone = picked.filter(({ folder, file }) => !folder && isAddable(file))
      .map(({ file }) => ({ name: file.name, blob: file }));
    const inFolders = contentFilesOf(
      picked.filter(({ folder }) => folder)
        .map(({ folder, file }) => ({ name: `${folder}/${file.name}`, blob: file })),
    );
    const all = [...inFolders, ...inPathOrder(alone, ({ name }) => name)];
    for (const [name, files] of Map.groupBy(all, ({ name }) => name.split("/")[0])) {
      this.#picks.set(name, files);
    }
    return all.length > 0;
  }

  remove(name: string): void {
    this.#picks.delete(name);
  }

  /** Reads them all, and gives the session what they hold. A later call cancels this one. */
  async applyTo(session: Session, onProgress: (share?: number) => void): Promise<void> {
    this.#reading.abort();
    this.#reading = new AbortController();
    const { hasContent } = session.served;
    const { content, spawns, problems } = await session.scan(
      (pool, channel) => {
        if (hasContent) pool.run("setContent", session.content!.bytes);
        return pool.run("readAdded", { files: this.files, channel });
      },
      ({ share }) => onProgress(share),
      this.#reading.signal,
    );
    this.problems = problems;
    if (!hasContent) session.setContent(content && new Content(content));
    session.setAddedSpawns(spawns);
  }
}
