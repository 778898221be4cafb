import { DatError, ignore, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { listOf, objectOf, optional, wholeUpTo } from "../base/json_fields.ts";
import { LIMITS } from "../base/limits.ts";
import { optionalNumber } from "../base/option_fields.ts";
import { checkWhole } from "../base/whole_number.ts";
import { visibilityOf, weenieLook } from "../content/look/look.ts";
import type { Dats } from "../dat/dats.ts";
import { listRecords } from "../dat/stored_records.ts";
import type { ExtractSummary } from "../export/extract.ts";
import { isModelId, readModel } from "../mesh/model.ts";
import { sha256Hex } from "../platform/hash.ts";
import { Setup } from "../records/setup.ts";
import { pixelWords } from "../texture/rgba_image.ts";
import type { ModelView } from "../viewer/navigator.ts";
import type { Viewer } from "../viewer/viewer.ts";
import { PICTURE_FIELDS, PictureFiles, type PictureOptions } from "./picture_files.ts";
import { chosenWcids, type WeenieChoice, weeniePictureNames } from "./weenie_choice.ts";

/** Options of {@link extractPortraits}. */
export interface PortraitOptions extends PictureOptions {
  /** Setups and GfxObjs, by id. Given these, only the `weenies` that are named come too. */
  models?: readonly number[] | undefined;
  /** Pixels along a side. The default is 512. */
  size?: number | undefined;
}

const DEFAULT_SIZE = 512;

const readOptions = objectOf<PortraitOptions>({
  ...PICTURE_FIELDS,
  models: optional(listOf(wholeUpTo(0xFFFFFFFF))),
  size: optionalNumber,
});

/** One picture to draw, and the files that get it. */
interface Subject {
  paths: string[];
  view(): ModelView;
}

function modelSubject(sourceId: number): Subject {
  if (!isModelId(sourceId)) {
    throw new DatError("invalid", "it is neither a GfxObj nor a Setup", { id: sourceId });
  }
  return { paths: [`models/${formatId(sourceId)}.png`], view: () => ({ sourceId }) };
}

/** Many weenies look the same, and are drawn once. Of those that players do not see, only the chosen. */
function weenieSubjects(dats: Dats, choice: WeenieChoice, warn: Warn): Subject[] {
  const { content, weenies } = choice, wcids = chosenWcids(choice);
  if (!content) return [];
  const names = weeniePictureNames(content), subjects = new Map<string, Subject>();
  for (const wcid of wcids) {
    if (!weenies && visibilityOf(content.weenie(wcid)!) !== "shown") continue;
    const view = (): ModelView => weenieLook(dats, content, wcid, { warn });
    const seen = { ...view(), icon: undefined };
    const key = sha256Hex(new TextEncoder().encode(JSON.stringify(seen)));
    subjects.getOrInsert(key, { paths: [], view }).paths.push(`portraits/${names.get(wcid)}`);
  }
  return [...subjects.values()];
}

/** A viewer starts with something to show. A bad model is refused first, and starts no GPU. */
async function openViewer(dats: Dats, model: ModelView, warn: Warn): Promise<Viewer> {
  readModel(dats, model.sourceId, ignore);
  const { Viewer } = await import("../viewer/viewer.ts");
  return Viewer.open(dats.origin, { model, warn });
}

/**
 * Draws each weenie as the viewer shows it, on a transparent ground, as `portraits/Grey Rat.png` and so
 * on. Without content, it draws each Setup, as `models/0x02000001.png`. `output` is a folder, a `.zip`
 * file, or the file of a single picture. It throws a `PlatformError` if there is no GPU.
 *
 * ```ts
 * import { openDats } from "@acdat/acdat";
 * import { extractPortraits } from "@acdat/acdat/export";
 *
 * using dats = openDats("C:/Turbine/Asheron's Call");
 * await extractPortraits(dats, "portraits", { models: [0x02000001], size: 256 });
 * ```
 */
export async function extractPortraits(
  dats: Dats,
  output: string,
  options: PortraitOptions = {},
): Promise<ExtractSummary> {
  options = readOptions(options, "options");
  const { content, size = DEFAULT_SIZE, warn = ignore } = options;
  checkWhole("size", size, 1, LIMITS.imageSide);
  const models = options.models ??
    (content ? [] : listRecords(dats, { types: [Setup] }, warn).map(({ id }) => id));
  const weenies = options.weenies ?? (options.models && []);
  const subjects = [
    ...Array.from(new Set(models), modelSubject),
    ...weenies?.length === 0 ? [] : weenieSubjects(dats, { content, weenies }, warn),
  ];
  const total = subjects.reduce((sum, { paths }) => sum + paths.length, 0);
  using files = new PictureFiles(output, total, options);
  using started = new DisposableStack();
  let viewer: Viewer | undefined;
  for (const { paths, view } of subjects) {
    await files.add(paths, async () => {
      const model = view();
      if (model.sourceId === 0) throw new DatError("missing", "it has no Setup");
      if (viewer) await viewer.showModel(model);
      else viewer = started.use(await openViewer(dats, model, warn));
      const image = await viewer.screenshot({ width: size, height: size });
      if (pixelWords(image).some((pixel) => pixel >>> 24)) return image;
      throw new DatError("missing", "it shows nothing", { id: model.sourceId });
    });
  }
  return files.finish();
}
