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
  key: string;
  /** The class of its canvas. */
  type: string;
  make(): Promise<ImageBitmap | undefined>;
  canvas: HTMLCanvasElement;
}

/** Small pictures of records and weenies. One that has left the page before its turn is never made. */
export class Thumbnails {
  readonly #session: Session;
  readonly #pool: DatsPool;
  readonly #models: ModelViewer;
  readonly #kept = new Map<string, ImageBitmap | undefined>();
  /** Two queues, so that no image waits for the GPU. */
  readonly #queues = { images: [] as ThumbnailRequest[], models: [] as ThumbnailRequest[] };

  constructor(session: Session, models: ModelViewer) {
    this.#session = session;
    this.#pool = new DatsPool(session);
    this.#models = models;
    const forget = (): void => {
      for (const bitmap of this.#kept.values()) bitmap?.close();
      this.#kept.clear();
    };
    session.onChange(forget);
    session.events.addEventListener("content", forget);
  }

  /** A canvas that is painted soon, if it is put in the page at once. */
  of({ dat, type, id }: Link): HTMLCanvasElement {
    const ofModel = async (): Promise<ImageBitmap> =>
      createImageBitmap(imageDataOf(await this.#models.thumbnail(id, SIDE)));
    const ofImage = (): Promise<ImageBitmap> =>
      this.#pool.run("thumbnail", { dat, id, side: SIDE });
    return this.#canvas(`${dat} ${id}`, type, MODELS.includes(type) ? ofModel : ofImage);
  }

  /** The same for a weenie's icon. */
  ofWeenie(wcid: number): HTMLCanvasElement {
    return this.#canvas(`weenie ${wcid}`, "Weenie", async () => {
      const weenie = this.#session.content?.weenie(wcid);
      return weenie && await this.#pool.run("icon", weenie);
    });
  }

  #canvas(key: string, type: string, make: ThumbnailRequest["make"]): HTMLCanvasElement {
    const canvas = element("canvas", "thumbnail pending", {
      width: 1,
      height: 1,
      ariaHidden: "true",
    });
    const request = { key, type, make, canvas };
    const queue = MODELS.includes(type) ? this.#queues.models : this.#queues.images;
    if (this.#kept.has(key)) this.#paint(request);
    else if (queue.push(request) === 1) queueMicrotask(() => this.#work(queue));
    return canvas;
  }

  async #work(queue: ThumbnailRequest[]): Promise<void> {
    for (; queue.length > 0; queue.shift()) {
      const { key, make, canvas } = queue[0];
      if (!canvas.isConnected) continue;
      // A record that gives no picture says why when it is opened.
      if (!this.#kept.has(key)) this.#keep(key, await make().catch(() => undefined));
      this.#paint(queue[0]);
    }
  }

  #keep(key: string, bitmap: ImageBitmap | undefined): void {
    this.#kept.set(key, bitmap);
    if (this.#kept.size <= MOST_KEPT) return;
    const [oldestKey, oldest] = this.#kept.entries().next().value!;
    oldest?.close();
    this.#kept.delete(oldestKey);
  }

  #paint({ key, type, canvas }: ThumbnailRequest): void {
    const bitmap = this.#kept.get(key);
    canvas.classList.replace("pending", bitmap ? type : "absent");
    if (!bitmap) return;
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    canvas.classList.toggle("pixelated", Math.max(bitmap.width, bitmap.height) < SIDE / 2);
    canvas.getContext("2d")!.drawImage(bitmap, 0, 0);
  }
}
