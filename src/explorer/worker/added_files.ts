// Reads the content and the spawns files that a visitor has picked.

import { DatError, tolerate, type Warn } from "../../base/errors.ts";
import type { Content } from "../../content/content.ts";
import { compileFile, readContent } from "../../content/reading/files.ts";
import { StatementWriter } from "../../content/reading/statements.ts";
import type { Dats } from "../../dat/dats.ts";
import { placeIn } from "../../landblock/towns.ts";
import { blobSource } from "../../platform/browser_files.ts";
import type { ByteSource } from "../../platform/bytes.ts";
import type { SpawnOptions } from "../../world/entities.ts";
import { parseSpawnList } from "../../world/spawn_list.ts";
import { Reporter } from "./reporter.ts";

/** A spawns file has this key in each item, and a server's JSON has it nowhere. */
const SPAWNS_KEY = /"(setup|loc)"\s*:/;
const SNIFFED_BYTES = 1 << 16;

export interface AddedFile {
  /** With the folders that it lies in, if one of those was picked. */
  name: string;
  blob: Blob;
}

export interface Added {
  /** The bytes of a `Content`, if any file holds some. */
  content: Uint8Array<ArrayBuffer> | undefined;
  spawns: SpawnOptions[];
  problems: string[];
}

function startOf({ name, blob }: AddedFile, length: number): Uint8Array {
  const bytes = new Uint8Array(Math.min(length, blob.size));
  blobSource(name, blob).read(bytes, 0);
  return bytes;
}

/** JSON of another kind is passed over in a folder, but is a mistake if it was picked by itself. */
function kindOf(file: AddedFile): "content" | "spawns" {
  const { name, blob } = file;
  if (!/\.jsonl?$/i.test(name)) return "content";
  if (SPAWNS_KEY.test(new TextDecoder().decode(startOf(file, SNIFFED_BYTES)))) return "spawns";
  if (!name.includes("/")) compileFile(blobSource(name, blob), new StatementWriter(), true);
  return "content";
}

function* reportingSources(files: AddedFile[], reporter: Reporter): Generator<ByteSource> {
  const total = files.reduce((sum, { blob }) => sum + blob.size, 0);
  let done = 0;
  for (const { name, blob } of files) {
    const source = blobSource(name, blob);
    yield {
      ...source,
      read(into, position): void {
        source.read(into, position);
        reporter.at((done += into.length) / total);
      },
    };
  }
}

/** A file that cannot be read at all, such as a damaged zip, is left out. */
function contentIn(files: AddedFile[], reporter: Reporter, warn: Warn): Content | undefined {
  if (files.length === 0) return undefined;
  try {
    return readContent(reportingSources(files, reporter), { warn });
  } catch (error) {
    if (!(error instanceof DatError)) throw error;
    warn(error);
    const others = files.filter(({ name }) => name !== error.location.file);
    return others.length < files.length ? contentIn(others, reporter, warn) : undefined;
  }
}

/** `served` is the server's content, which cannot be added to, but can name the places of spawns. */
export function readAdded(
  dats: Dats,
  files: AddedFile[],
  served: Content | undefined,
  channel: string,
): Added {
  using reporter = new Reporter(channel);
  const problems: string[] = [], warn: Warn = ({ message }) => problems.push(message);
  const kinds = Object.groupBy(files, (file) => tolerate(warn, () => kindOf(file)) ?? "bad");
  if (served && kinds.content) {
    const reason = "the server gives the content, so add this to its --content";
    warn(new DatError("unsupported", reason, { file: kinds.content[0].name }));
  }
  const picked = served ? undefined : contentIn(kinds.content ?? [], reporter, warn);
  const spawnsIn = (file: AddedFile): SpawnOptions[] =>
    parseSpawnList(
      startOf(file, Infinity),
      file.name,
      (text) => placeIn(dats, text, served ?? picked),
    );
  const spawns = (kinds.spawns ?? []).flatMap((file) => tolerate(warn, () => spawnsIn(file)) ?? []);
  return { content: picked?.bytes, spawns, problems };
}
