import type { Warn } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { Quota } from "../base/quota.ts";
import { missingTexture, type PreparedTexture } from "../texture/prepare_texture.ts";
import { textureKey } from "../texture/texture_ref.ts";
import type { RenderSink } from "../world/render_sink.ts";
import type { FrameTaskQueue } from "./frame_task_queue.ts";
import type { Loader } from "./loader_worker.ts";
import type { SizedTexture } from "../pak/preparer.ts";
import { SharedAssets } from "./shared_assets.ts";

const LARGE_PIXELS = 1024 ** 2;

/** The objects' textures on a sink. One that would take the view past its limit is magenta. */
export function sharedTextures(
  tasks: FrameTaskQueue,
  loader: Loader,
  sink: RenderSink,
  warn: Warn,
): SharedAssets<SizedTexture, PreparedTexture | undefined> {
  const quota = new Quota(
    LIMITS.texturePixels,
    "the textures in view have",
    "pixels, so some are magenta",
  );
  return new SharedAssets(tasks, {
    batchSize: 16,
    isLarge: ({ pixels }) => pixels > LARGE_PIXELS,
    keyOf: ({ ref }) => textureKey(ref),
    async load(requests): Promise<(PreparedTexture | undefined)[]> {
      const allowed = requests.filter(({ pixels }) => quota.trySpend(pixels, warn));
      const textures = await loader.run("textures", allowed.map(({ ref }) => ref));
      const byKey = new Map(textures.map((texture) => [texture.key, texture]));
      return requests.map(({ ref }) => byKey.get(textureKey(ref)));
    },
    install(texture, key, { pixels }): () => void {
      const spent = texture ? pixels : 0;
      sink.addTexture(texture ?? missingTexture(key as string));
      return () => {
        sink.removeTexture(key as string);
        quota.refund(spent);
      };
    },
  });
}
