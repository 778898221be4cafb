import { DatError, rethrow, tolerate, type Warn } from "../../base/errors.ts";
import { memorySource } from "../../platform/bytes.ts";
import { absolutePath, openFile, readFile, withSlashes } from "../../platform/files.ts";
import { Content, packOf } from "../content.ts";
import {
  CompiledCache,
  FinishedCache,
  isWorthCaching,
  type KnownFile,
  type Problem,
} from "./cached.ts";
import { type CompiledFile, Database } from "./database.ts";
import {
  type FileState,
  isUnchanged,
  isWithin,
  listChangedFiles,
  listFiles,
} from "./disk_files.ts";
import { compileFile, type ContentOptions } from "./files.ts";
import { pack } from "./pack.ts";
import { scopeOf } from "./scope.ts";
import { StatementWriter } from "./statements.ts";

/** One of the paths, with what is known of its files. */
interface Root {
  readonly path: string;
  files: FileState[];
  compiled?: KnownFile[];
}

/** A file up to this size is read in one call. */
const SMALL_FILE_SIZE = 2 ** 18;

function absolute(path: string): string {
  return withSlashes(absolutePath(path));
}

/**
 * Reads content from disk, and reads it again quickly after files change. It holds every file
 * in compiled form, which for ACE's whole database is 50 MB.
 */
export class ContentReader {
  #roots: Root[];
  readonly #warn: Warn;
  readonly #out = new StatementWriter();
  #content: Content | undefined;
  /** If so, the changes that the last read was told of are still to be found. */
  #hasFailed = false;

  /** The paths are applied in order. Each is a folder, or a `.sql`, `.json` or `.zip` file. */
  constructor(paths: string | readonly string[], { warn = rethrow }: ContentOptions = {}) {
    this.#roots = [paths].flat().map((path) => ({ path: absolute(path), files: [] }));
    this.#warn = warn;
  }

  /**
   * The content as the files now are. If a file that was sound no longer is, its problems go to
   * `warn` and its last good state stays.
   *
   * @param changed What a watcher has reported since the last read. Without it, every file is checked.
   */
  read(changed?: Iterable<string>): Content {
    return this.#content = this.#content
      ? this.#readAgain(this.#content, changed)
      : this.#readFirst();
  }

  #readFirst(): Content {
    for (const root of this.#roots) root.files = listFiles(root.path, this.#warn);
    const files = this.#roots.flatMap(({ files }) => files);
    const cache = new FinishedCache(this.#roots.map(({ path }) => path), files);
    let finished = cache.read();
    if (!finished) {
      const problems: Problem[] = [];
      const note: Warn = ({ code, reason, location }) =>
        problems.push([code, reason, location.file]);
      const compiled = this.#roots.flatMap((root) => {
        const cache = new CompiledCache(root.path, root.files), known = cache.read();
        root.compiled = this.#compile(root.path, root.files, known, note);
        if (differences(known, root.compiled).length > 0) cache.write(root.compiled);
        return root.compiled;
      });
      // A file that could not be opened may open next time, with the same stamp.
      const isComplete = problems.length === 0;
      finished = { bytes: pack(new Database(compiled, note)), problems };
      if (isComplete) cache.write(finished);
    }
    // The next read must know what a file held before it was changed.
    for (const root of this.#roots.filter(({ files }) => !isWorthCaching(files))) {
      root.compiled ??= this.#compile(root.path, root.files, [], () => {});
    }
    for (const [code, reason, file] of finished.problems) {
      this.#warn(new DatError(code, reason, { file }));
    }
    return new Content(finished.bytes);
  }

  /** It keeps nothing of a read that throws. */
  #readAgain(before: Content, changed: Iterable<string> | undefined): Content {
    const warn = this.#warn, changes = changed && Array.from(changed, absolute);
    const areKnown = !this.#hasFailed &&
      changes?.every((path) => this.#roots.some((root) => isWithin(path, root.path)));
    let isKnownBefore = true;
    this.#hasFailed = true;
    const roots = this.#roots.map(({ path, files: listed, compiled }) => {
      const known = compiled ?? new CompiledCache(path, listed).read();
      // The cache may have gone, or may hold files that were changed since.
      isKnownBefore &&= Boolean(compiled) || known.length === listed.length &&
          known.every(({ name, stamp, checksum }, index) =>
            name === listed[index].path && stamp === listed[index].stamp &&
            (!checksum || !listed[index].checksum || checksum === listed[index].checksum)
          );
      const files = areKnown
        ? listChangedFiles(path, listed, changes!, warn)
        : listFiles(path, warn);
      return { path, files, known, compiled: this.#compile(path, files, known, warn) };
    });
    const files = roots.flatMap(({ compiled }) => compiled);
    const different = roots.flatMap(({ known, compiled }) => differences(known, compiled));
    let content = before;
    if (different.length > 0 || !isKnownBefore) {
      const scope = isKnownBefore
        ? scopeOf(different, files.map((file) => file.statements))
        : undefined;
      const problems: DatError[] = [];
      let database = new Database(files, (problem) => problems.push(problem), scope);
      if (database.hasLeftScope) database = new Database(files, warn);
      else problems.forEach((problem) => warn(problem));
      content = new Content(pack(database, packOf(before)));
    }
    this.#roots = roots.map(({ path, files, compiled }) => ({ path, files, compiled }));
    this.#hasFailed = false;
    return content;
  }

  /** Compiles those of the files that are not `known` as they now are. */
  #compile(root: string, states: FileState[], known: KnownFile[], warn: Warn): KnownFile[] {
    const files: KnownFile[] = [];
    let byName: Map<string, KnownFile> | undefined;
    states.forEach((state, index) => {
      const { path, stamp, checksum } = state;
      const before = known[index]?.name === path
        ? known[index]
        : (byName ??= new Map(known.map((file) => [file.name, file]))).get(path);
      if (before && isUnchanged(before, state)) {
        before.checksum = checksum;
        return files.push(before);
      }
      let file = path === root ? this.#open(state, true) : tolerate(warn, () => this.#open(state));
      if (this.#content && before?.isValid && !file?.isValid) {
        if (file) new Database([file], warn);
        file = before;
      }
      if (!file) return;
      files.push({
        name: path,
        statements: file.statements,
        isValid: file.isValid,
        stamp,
        checksum,
      });
    });
    return files;
  }

  #open({ path, size }: FileState, isNamed = false): CompiledFile {
    const source = size > SMALL_FILE_SIZE ? openFile(path) : memorySource(path, readFile(path));
    try {
      return compileFile(source, this.#out, isNamed);
    } finally {
      source.close();
    }
  }
}

/** The statements of the files that are in only one of two lists. */
function differences(before: KnownFile[], after: KnownFile[]): Uint32Array[] {
  let [start, end] = [0, 1];
  const shorter = Math.min(before.length, after.length);
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end <= shorter && before.at(-end) === after.at(-end)) end++;
  const [a, b] = [before, after].map((files) =>
    new Set(files.slice(start, files.length + 1 - end).map(({ statements }) => statements))
  );
  return [...a.symmetricDifference(b)];
}

/**
 * Reads a server's content: a release's `.sql` or `.sql.zip`, a checkout of ACE's world database, a
 * `Content` folder, or single SQL or JSON files. Later paths are applied over earlier ones.
 *
 * ```ts
 * import { loadContent } from "@acdat/acdat/content";
 *
 * const content = loadContent(["ACE-World-Database.sql.zip", "Content"], { warn: console.warn });
 * console.log(content.weenie(412)?.name);
 * ```
 */
export function loadContent(paths: string | readonly string[], options?: ContentOptions): Content {
  return new ContentReader(paths, options).read();
}
