// The loose file that says exactly what a record now is.

import { tolerate } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import type { Json } from "../binary/json.ts";
import { jsonLine } from "../binary/json_text.ts";
import type { Dats } from "../dat/dats.ts";
import { toPng } from "../export/png.ts";
import { firstDifference, jsonOf } from "../inspect/field_changes.ts";
import { copiesOf, type RecordKey, Unknown } from "../dat/stored_records.ts";
import { PixelFormat, RenderSurface } from "../records/images.ts";
import { Wave } from "../records/sounds.ts";
import { decodeImage } from "../texture/decode_image.ts";
import { looseJson } from "./loose_record.ts";

export interface LooseForm {
  /** With `/` between its folder and its name. */
  name: string;
  bytes: Uint8Array;
}

/** Nobody edits the JSON of a larger record, and it takes long to read. */
const LARGEST_AS_JSON = 1 << 17;

const INDENT = 2;

/** A file that makes the record of `before` that of `after`. It is one that can be edited, if that is exact. */
export function looseFormOf(before: Dats, after: Dats, { dat, type, id }: RecordKey): LooseForm {
  const stem = `${type.name}/${formatId(id)}`, datPart = type.dats.length > 1 ? `.${dat}` : "";
  const entry = after.file(dat)?.entry(id), bytes = entry && after.file(dat)!.read(entry);
  const stored = copiesOf(before, type, id).find((copy) => copy.dat === dat);
  const wrapper = { id: formatId(id), type: type.name, ...datPart && { dat } };
  const asJson = (value: Json): LooseForm => ({
    name: `${stem}${datPart}.json`,
    bytes: jsonLine({ ...wrapper, value }, INDENT).slice(),
  });
  if (!bytes) return asJson(null);
  const editable = tolerate(() => {}, (): LooseForm | undefined => {
    if (type === RenderSurface) {
      const image = RenderSurface.decode(bytes),
        isExact = !stored && image.format === PixelFormat.A8R8G8B8 && image.dataCategory === 0;
      return isExact
        ? { name: `${stem}${datPart}.A8R8G8B8.png`, bytes: toPng(decodeImage(image)) }
        : undefined;
    }
    if (type === Wave || type === Unknown || bytes.length > LARGEST_AS_JSON) return undefined;
    const form = asJson(jsonOf(type, type.decode(bytes, after.context)));
    const reading = looseJson(before, {}, JSON.parse(new TextDecoder().decode(form.bytes))).readAs(
      type,
    );
    const isExact = !(stored && reading.equals(stored)) &&
      firstDifference(reading.encode(stored)!, bytes) < 0;
    return isExact ? form : undefined;
  });
  return editable ?? { name: `${stem}.${dat}.bin`, bytes };
}
