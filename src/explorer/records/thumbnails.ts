import { element } from "../dom.ts";
import { imageDataOf } from "../pictures.ts";
import { DatsPool, type Session } from "../session.ts";
import type { Link } from "../worker/links.ts";
import type { ModelViewer } from "./model_viewer.ts";

/** In pixels, which is twice what a tile shows, for dense displays. */
const SIDE = 160;
const MOST_KEPT = 600;

const PICTURED = ["RenderSurface", "SurfaceTexture", "Surface", "Palette", "PalSet"];
const MODELS = ["GfxObj", "Setup"];

export const hasThumbnail = (type: string): boolean =>
  PICTURED.includes(type) || MODELS.includes(type);

interface ThumbnailRequest {
  link: Link;
  canvas: HTMLCanvasElement;
}

const keyOf = ({ dat, id }: Link): string => `${dat} ${id}`;

/** Small pictures of records. One that has left the page before its turn is never made. */
export class Thumbnails {
  readonly #pool: DatsPool;
  readonly #models: ModelViewer;
  readonly #kept = new Map<string, ImageBitmap | undefined>();
  /** Two queues, so that no image waits for the GPU. */
  readonly #queues = { images: [] as ThumbnailRequest[], models: [] as ThumbnailRequest[] };

  constructor(session: Session, models: ModelViewer) {
    this.#pool = new DatsPool(session);
    this.#models = models;
    session.onChange(() => {
      for (const bitmap of this.#kept.values()) bitmap?.close();
      this.#kept.clear();
    });
  }

  /** A canvas that is painted soon, if it is put in the page at once. */
  of(link: Link): HTMLCanvasElement {
    const canvas = element("canvas", "thumbnail pending", {
      width: 1,
      height: 1,
      ariaHidden: "true",
    });
    const queue = MODELS.includes(link.type) ? this.#queues.models : this.#queues.images;
    if (this.#kept.has(keyOf(link))) this.#paint({ link, canvas });
    else if (queue.push({ link, canvas }) === 1) queueMicrotask(() => this.#work(queue));
    return canvas;
  }

  async #work(queue: ThumbnailRequest[]): Promise<void> {
    for (; queue.length > 0; queue.shift()) {
      const { link, canvas } = queue[0];
      if (!canvas.isConnected) continue;
      // A record that gives no picture says why when it is opened.
      if (!this.#kept.has(keyOf(link))) {
        this.#keep(
          link,
          await this.#make(link).catch(() => undefined),
        );
      }
      this.#paint(queue[0]);
    }
  }

  async #make({ dat, type, id }: Link): Promise<ImageBitmap | undefined> {
    if (!MODELS.includes(type)) return this.#pool.run("thumbnail", { dat, id, side: SIDE });
    return createImageBitmap(imageDataOf(await this.#models.thumbnail(id, SIDE)));
  }

  #keep(link: Link, bitmap: ImageBitmap | undefined): void {
    this.#kept.set(keyOf(link), bitmap);
    if (this.#kept.size <= MOST_KEPT) return;
    const [key, oldest] = this.#kept.entries().next().value!;
    oldest?.close();
    this.#kept.delete(key);
  }

  #paint({ link, canvas }: ThumbnailRequest): void {
    const bitmap = this.#kept.get(keyOf(link));
    canvas.classList.replace("pending", bitmap ? link.type : "absent");
    if (!bitmap) return;
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    canvas.classList.toggle("pixelated", Math.max(bitmap.width, bitmap.height) < SIDE / 2);
    canvas.getContext("2d")!.drawImage(bitmap, 0, 0);
  }
}
