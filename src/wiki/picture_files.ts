import { DatError, type Warn } from "../base/errors.ts";
import type { Read } from "../base/json_fields.ts";
import { optionalFlag, optionalFunction } from "../base/option_fields.ts";
import type { OnProgress } from "../dat/stored_records.ts";
import type { ExtractSummary } from "../export/extract.ts";
import { extractionZip } from "../export/extraction_zip.ts";
import { toPng } from "../export/png.ts";
import { ZipPacker } from "../export/zip_piece.ts";
import type { ZipWriter } from "../export/zip_writer.ts";
import { differsFrom, writeFile } from "../platform/atomic_files.ts";
import { exists, extensionOf, isFolder, joinPath } from "../platform/files.ts";
import type { RgbaImage } from "../texture/rgba_image.ts";
import { pauser } from "./pauser.ts";
import { WEENIE_CHOICE_FIELDS, type WeenieChoice } from "./weenie_choice.ts";

/** What {@link extractIcons} and {@link extractPortraits} both take. */
export interface PictureOptions extends WeenieChoice {
  /** Replaces files in the folder that differ. By default they are kept, as they may be edits. */
  force?: boolean | undefined;
  /** Told of each record that is missing or bad. It costs a picture, or a part of one. */
  warn?: Warn | undefined;
  /** Told how many pictures are done. */
  onProgress?: OnProgress | undefined;
}

export const PICTURE_FIELDS: { [Key in keyof PictureOptions]-?: Read<PictureOptions[Key]> } = {
  ...WEENIE_CHOICE_FIELDS,
  force: optionalFlag,
  warn: optionalFunction,
  onProgress: optionalFunction,
};

/** Puts a number of pictures in a folder or a zip, or a single one in its own file. */
export class PictureFiles implements Disposable {
  readonly #summary: ExtractSummary = { files: {}, bytes: 0, failed: 0, kept: [] };
  readonly #output: string;
  readonly #total: number;
  readonly #options: PictureOptions;
  readonly #isFile: boolean;
  readonly #zip: ZipWriter | undefined;
  readonly #packer = new ZipPacker();
  readonly #pause = pauser();
  #done = 0;

  constructor(output: string, total: number, options: PictureOptions) {
    const isZip = extensionOf(output) === "zip", isThere = exists(output);
    this.#isFile = extensionOf(output) === "png" && !(isThere && isFolder(output));
    if (/^(jpe?g|gif|webp|bmp|svg)$/.test(extensionOf(output)) && !isThere) {
      throw new DatError("invalid", "pictures are written as PNG", { file: output });
    }
    if (this.#isFile && total !== 1) {
      const reason = "one file holds one picture; choose that, or give a folder or a .zip";
      throw new DatError("invalid", reason, { file: output });
    }
    if (!isZip && !this.#isFile && isThere && !isFolder(output)) {
      throw new DatError("io", "it is no folder", { file: output });
    }
    this.#output = output;
    this.#total = total;
    this.#options = options;
    this.#zip = isZip ? extractionZip(output, options.force) : undefined;
  }

  /** Draws one picture, and gives it each of some names. Without a picture there are no files. */
  async add(
    names: readonly string[],
    draw: () => RgbaImage | undefined | Promise<RgbaImage | undefined>,
  ): Promise<void> {
    const { warn, onProgress } = this.#options;
    let image;
    try {
      image = await draw();
    } catch (error) {
      if (!(error instanceof DatError) || error.code === "io") throw error;
      this.#summary.failed += names.length;
      for (const name of names) warn?.(new DatError(error.code, `no ${name}: ${error.message}`));
    }
    const png = image && toPng(image);
    for (const name of png ? names : []) this.#write(name, png!);
    onProgress?.(this.#done += names.length, this.#total);
    await this.#pause();
  }

  finish(): ExtractSummary {
    this.#zip?.commit();
    return this.#summary;
  }

  [Symbol.dispose](): void {
    this.#zip?.[Symbol.dispose]();
  }

  #write(name: string, png: Uint8Array): void {
    const summary = this.#summary;
    if (this.#zip) {
      this.#packer.add(name, png, false);
      this.#zip.add(this.#packer.take());
    } else {
      const path = this.#isFile ? this.#output : joinPath(this.#output, name);
      const differs = this.#options.force ? undefined : differsFrom(path, png);
      if (differs) return void summary.kept.push(path);
      if (differs === undefined) writeFile(path, png, { sync: false });
    }
    summary.files.png = (summary.files.png ?? 0) + 1;
    summary.bytes += png.length;
  }
}
