import type { Timing } from "../render/timings.ts";
import { formatLoc } from "../space/places.ts";
import type { Viewer } from "../viewer/viewer.ts";
import { flush, print } from "./output.ts";

function timeOf(label: string, timing: Timing | undefined): string[] {
  if (!timing) return [];
  return [`${label} median ${timing.median.toFixed(3)} ms, p95 ${timing.p95.toFixed(3)} ms`];
}

export function printStats({ stats, cameras, position }: Viewer): void {
  print(
    `${cameras.mode} camera at ${formatLoc(position)}`,
    `entities spawned ${stats.entitiesSpawned}, seen ${stats.entitiesSeen}, ` +
      `drawn ${stats.entitiesDrawn}; meshes missing ${stats.meshesMissing}; ` +
      `groups ${stats.groups}, instances ${stats.instances}, draws ${stats.draws} in ${stats.calls} calls`,
    `cache entries ${stats.cacheEntries}, hits ${stats.cacheHits}, classified ${stats.classified}, ` +
      `static matrices uploaded ${stats.staticUploads}`,
    `loaded: landblocks ${stats.landblocks}, meshes ${stats.meshes}, textures ${stats.textures}`,
    [
      ...timeOf("dispatch CPU", stats.dispatchTime),
      ...timeOf("frame CPU", stats.frameTime),
      ...timeOf("GPU", stats.gpuTime),
    ].join("; "),
  );
  flush();
}
