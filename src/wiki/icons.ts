import { DatError, ignore, tolerate, type Warn } from "../base/errors.ts";
import { objectOf } from "../base/json_fields.ts";
import type { ExtractSummary } from "../export/extract.ts";
import { SkillTable } from "../records/character_tables.ts";
import type { RecordSource, RecordType } from "../records/record_type.ts";
import { SpellComponentTable } from "../records/spell_components.ts";
import { SpellTable } from "../records/spells.ts";
import { readImage } from "../texture/read_image.ts";
import type { RgbaImage } from "../texture/rgba_image.ts";
import { pictureNames } from "./file_names.ts";
import { IconPainter } from "./icon_painter.ts";
import { PICTURE_FIELDS, PictureFiles, type PictureOptions } from "./picture_files.ts";
import { chosenWcids, weeniePictureNames } from "./weenie_choice.ts";

type Icon = [path: string, draw: () => RgbaImage | undefined];

function iconsOfTables(source: RecordSource, painter: IconPainter, warn: Warn): Icon[] {
  const read = <Value>(type: RecordType<Value>): Value | undefined =>
    tolerate(
      warn,
      () => source.has(type, type.firstId) ? source.get(type, type.firstId) : undefined,
    );
  const iconsOf = <Thing extends { name: string }>(
    folder: string,
    things: Map<number, Thing> = new Map(),
    draw: (thing: Thing) => RgbaImage | undefined,
  ): Icon[] =>
    Array.from(
      pictureNames(things),
      ([id, name]) => [`${folder}/${name}`, () => draw(things.get(id)!)],
    );
  return [
    ...iconsOf(
      "spells",
      read(SpellTable)?.spells,
      (spell) => spell.icon ? painter.spell(spell) : undefined,
    ),
    ...iconsOf(
      "components",
      read(SpellComponentTable)?.components,
      (component) => component.icon ? painter.component(component) : undefined,
    ),
    ...iconsOf(
      "skills",
      read(SkillTable)?.skills,
      ({ iconId }) => iconId ? readImage(source, iconId) : undefined,
    ),
  ];
}

const readOptions = objectOf<PictureOptions>(PICTURE_FIELDS);

/**
 * Writes the finished icon of each spell, component, skill and weenie, as `spells/Heal Self I.png`
 * and so on. Given `weenies`, it writes only theirs. `output` is a folder or a `.zip` file.
 */
export async function extractIcons(
  source: RecordSource,
  output: string,
  options: PictureOptions = {},
): Promise<ExtractSummary> {
  const { content, weenies, warn = ignore } = options = readOptions(options, "options");
  const painter = new IconPainter(source, warn), names = content && weeniePictureNames(content);
  const icons = [
    ...weenies ? [] : iconsOfTables(source, painter, warn),
    ...chosenWcids(options).map((wcid): Icon => [
      `weenies/${names!.get(wcid)}`,
      () => painter.weenie(content!.weenie(wcid)!),
    ]),
  ];
  if (icons.length === 0 && !content) {
    throw new DatError(
      "missing",
      "there are no spells or skills to read, and weenies need content",
    );
  }
  using files = new PictureFiles(output, icons.length, options);
  for (const [path, draw] of icons) await files.add([path], draw);
  return files.finish();
}
