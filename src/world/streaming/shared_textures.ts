import type { Warn } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { Quota } from "../../base/quota.ts";
import { missingTexture, type PreparedTexture } from "../../texture/prepare_texture.ts";
import { textureKey } from "../../texture/texture_ref.ts";
import type { Stage } from "../stage.ts";
import type { Chores } from "./chores.ts";
import type { Loader } from "./loader_worker.ts";
import type { SizedTexture } from "./preparer.ts";
import { SharedAssets } from "./shared_assets.ts";

const LARGE_PIXELS = 1024 ** 2;

/** The objects' textures on a stage. One that would take the view past its limit is magenta. */
export function sharedTextures(
  chores: Chores,
  loader: Loader,
  stage: Stage,
  warn: Warn,
): SharedAssets<SizedTexture, PreparedTexture | undefined> {
  const quota = new Quota(
    LIMITS.texturePixels,
    "the textures in view have",
    "pixels, so some are magenta",
  );
  return new SharedAssets(chores, {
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
      stage.addTexture(texture ?? missingTexture(key as string));
      return () => {
        stage.removeTexture(key as string);
        quota.refund(spent);
      };
    },
  });
}
