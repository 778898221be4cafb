import { Dats, type DatsOrigin } from "../dat/dats.ts";
import { refreshPak } from "../pak/bake.ts";
import { DEFAULT_LANDBLOCK, placeFrom } from "../space/places.ts";
import type { LoaderSetup } from "../streaming/loader_worker.ts";
import { DEFAULT_RADIUS, type ViewerOptions } from "./options.ts";

/**
 * Makes sure that the pak of the options, if they name one, fits the dats. The bake's warnings are
 * dropped, since the loader gives each again when it meets that asset.
 */
export async function pakFor(
  origin: DatsOrigin,
  { pak: path, at, radius = DEFAULT_RADIUS, model, log = console, onBakeProgress }: ViewerOptions,
): Promise<LoaderSetup["pak"]> {
  if (path === undefined) return undefined;
  const landblock = at === undefined ? DEFAULT_LANDBLOCK : placeFrom(at).landblock;
  using dats = new Dats(origin);
  const identity = await refreshPak(dats, path, {
    scope: model ? undefined : { landblock, radius },
    onStale: (reason) => log.info(`Baking ${path}, since ${reason}.`),
    onProgress: onBakeProgress,
  });
  return { path, identity };
}
