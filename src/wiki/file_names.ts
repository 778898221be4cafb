// Names from dats and content, made into names of files.

/** What Windows, a shell's options or MediaWiki's titles cannot have, and what does not show. */
const UNSAFE = /[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}<>:"/\\|?*#%[\]{}_~]+/gu;

const WINDOWS_DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;

/** A name can have 255 bytes, with its id, its extension and the ending of a draft. */
const MOST_BYTES = 150;

const encoder = new TextEncoder(), room = new Uint8Array(MOST_BYTES);

function stemOf(name: string): string {
  const safe = name.slice(0, 4 * MOST_BYTES).normalize().replace(UNSAFE, " ").replace(
    /^[ .-]+/,
    "",
  );
  const stem = safe.slice(0, encoder.encodeInto(safe, room).read).replace(/[ .]+$/, "");
  return WINDOWS_DEVICE.test(stem) ? stem.replace(/^[^ .]+/, "($&)") : stem;
}

/** The same for names that a file system may take for one. */
const keyOf = (stem: string): string => stem.normalize("NFKD").toLowerCase().toUpperCase();

/**
 * A PNG's name for each thing, by its id. Of things with one name, the lowest id has it alone, and
 * the others have their id added: `Grey Rat.png`, `Grey Rat (4132).png`.
 */
export function pictureNames(things: Iterable<[number, { name: string }]>): Map<number, string> {
  const taken = new Set<string>();
  return new Map(
    [...things].sort(([a], [b]) => a - b).map(([id, { name }]) => {
      let stem = stemOf(name) || `(${id})`;
      // A name that ends as an added id does could be another's, unless it has its own added too.
      if (taken.has(keyOf(stem)) || stem !== `(${id})` && /\(-?\d+\)$/.test(keyOf(stem))) {
        stem += ` (${id})`;
      }
      taken.add(keyOf(stem));
      return [id, `${stem}.png`];
    }),
  );
}
