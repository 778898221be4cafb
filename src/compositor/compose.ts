import { DatError, locate, type Warn } from "../base/errors.ts";
import { jsonDocuments } from "../base/json_documents.ts";
import { LIMITS } from "../base/limits.ts";
import { type CompositorCommand, runCommands } from "./commands.ts";
import { Compositor, type Snapshot } from "./compositor.ts";
import { drawSnapshot } from "./cpu_host.ts";
import { clip } from "./host.ts";
import { openFile, readPieces } from "../platform/files.ts";
import type { RecordSource } from "../records/record_type.ts";
import { readImage } from "../texture/read_image.ts";
import { checkImageSize, type RgbaImage } from "../texture/rgba_image.ts";

/** How {@link compose} draws. */
export interface ComposeOptions {
  /** The picture's size. Without it, the picture reaches from (0, 0) to the end of the objects. */
  size?: { width: number; height: number };
  /** Told of each id that names no image; its objects are skipped. Without it, that throws. */
  warn?: Warn;
}

function commandsIn(path: string): unknown {
  const file = openFile(path);
  file.close();
  if (file.size > LIMITS.scriptSize) {
    throw new DatError("limit", `the script is past the limit of ${LIMITS.scriptSize} bytes`);
  }
  const documents = jsonDocuments(readPieces(path)).take(LIMITS.scriptCommands + 1);
  const values = Array.from(documents, ({ json }) => json);
  const [first] = values;
  const isCommand = Array.isArray(first) && first.length > 0 && !first.some(Array.isArray);
  return values.length > 1 || isCommand ? values : first;
}

/**
 * Gives the snapshot that a command list ends with. `script` is the list, or the path of a file that
 * holds it as a JSON array or with one command on each line.
 */
export function runScript(script: readonly CompositorCommand[] | string): Snapshot {
  const compositor = new Compositor();
  const file = typeof script === "string" ? script : undefined;
  try {
    runCommands(
      compositor,
      (file === undefined ? script : commandsIn(file)) as CompositorCommand[],
    );
  } catch (error) {
    throw locate(error, { file });
  }
  return compositor.snapshot();
}

function sizeFor(snapshot: Snapshot): { width: number; height: number } {
  const size = { width: 0, height: 0 };
  for (const { handle, width, height, dx, dy } of snapshot) {
    if (Math.min(width, height, dx + width, dy + height) <= 0) continue;
    if (Math.max(dx + width, dy + height) > LIMITS.imageSide) {
      const reason = `handle ${handle} reaches to (${dx + width}, ${dy + height}), past the limit`;
      throw new DatError(
        "limit",
        `${reason} of ${LIMITS.imageSide} a side; give a size to clip it`,
      );
    }
    size.width = Math.max(size.width, dx + width);
    size.height = Math.max(size.height, dy + height);
  }
  if (size.width > 0) return size;
  throw new DatError("invalid", "no object is in view, so the picture has no size; give one");
}

function imageOrWarning(source: RecordSource, id: number, warn?: Warn): RgbaImage | undefined {
  try {
    return readImage(source, id);
  } catch (error) {
    const isNoImage = error instanceof DatError && ["missing", "invalid"].includes(error.code);
    if (!warn || !isNoImage) throw error;
    warn(error);
  }
}

/**
 * Draws a snapshot on a transparent picture, with the images of the dats. An image id is that of a
 * RenderSurface, a SurfaceTexture or a textured Surface.
 */
export function compose(
  source: RecordSource,
  snapshot: Snapshot,
  { size = sizeFor(snapshot), warn }: ComposeOptions = {},
): RgbaImage {
  const { width, height } = size;
  checkImageSize(width, height);
  const images = new Map<number, RgbaImage | undefined>();
  let [decoded, painted] = [0, 0];
  for (const item of snapshot) {
    if (item.imageId === undefined) continue;
    const isNew = !images.has(item.imageId);
    if (isNew) images.set(item.imageId, imageOrWarning(source, item.imageId, warn));
    const image = images.get(item.imageId);
    if (!image) continue;
    const blit = clip(item, image, size);
    if (isNew) decoded += image.width * image.height;
    if (blit) painted += blit.width * blit.height;
    if (Math.max(decoded, painted) > LIMITS.composedPixels) {
      const limit = `the limit of ${LIMITS.composedPixels} pixels`;
      throw new DatError("limit", `at handle ${item.handle}, the composition is past ${limit}`);
    }
  }
  const picture = { width, height, pixels: new Uint8Array(4 * width * height) };
  drawSnapshot(snapshot, (id) => images.get(id), picture);
  return picture;
}
