import { assert, assertEquals, assertThrows } from "@std/assert";
import { landblockToGlb } from "../../export.ts";
import { DatError, Dats, EnvCell, LandBlock, recordsAt, Setup } from "../../mod.ts";
import { contentOf } from "../content/support.js";
import { originOf } from "../support/dats.js";
import { expectedWorld } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { SQL, wikiOrigin } from "../wiki/support.js";

const test = await needing("read");

const idsOf = (records) => records.map(({ id }) => id);

test("a place's records and the Region are enough to export it as the whole dats do", async () => {
  const dats = new Dats(wikiOrigin());
  for (const landblock of [0xA9B4, 0x01D9]) {
    const records = recordsAt(dats, landblock, { radius: 1 });
    const region = { dat: "portal", id: 0x13000000, entry: dats.file("portal").entry(0x13000000) };
    // Scenes say where scenery grows, and belong to no place.
    const scenes = dats.file("portal").entries(0x12000000, 0x12FFFFFF).map((entry) => ({
      dat: "portal",
      id: entry.id,
      entry,
    }));
    const copies = (kind) =>
      [...records, region, ...kind === "portal" ? scenes : []].filter(({ dat }) => dat === kind)
        .map(({ id, entry }) => [id, dats.file(kind).read(entry)]);
    const few = new Dats(originOf({ portal: copies("portal"), cell: copies("cell") }));
    const [part, whole] = await Promise.all(
      [few, dats].map((source) => landblockToGlb(source, landblock, { groundSize: 8 })),
    );
    assertEquals(part, whole);
  }
});

test("a dungeon has its cells and what they use, and nothing of the land", () => {
  const dats = new Dats(wikiOrigin()), records = recordsAt(dats, 0x01D9, { radius: 255 });
  const cells = expectedWorld("objects").cells.map(({ id }) => Number(id)).filter((id) =>
    id >>> 16 === 0x01D9
  );
  assertEquals(idsOf(records.filter(({ type }) => type === EnvCell)), cells);
  assertEquals(idsOf(records.filter(({ type }) => type === LandBlock)), [0x01D9FFFF]);
  assertEquals(recordsAt(dats, 0xA9B4, { radius: 2, types: [LandBlock] }).length, 25);
  assertEquals(
    recordsAt(dats, 0xA9B4, { radius: 255, types: [EnvCell] }).filter(({ id }) =>
      cells.includes(id)
    ),
    [],
  );
  assertThrows(() => recordsAt(dats, 0x5050), DatError, "nothing at landblock 0x5050");
});

test("content adds the records of the weenies that stand there", () => {
  const dats = new Dats(wikiOrigin());
  const setups = (content) => idsOf(recordsAt(dats, 0x01D9, { types: [Setup], content }));
  assert(!setups().includes(0x02000001) && setups(contentOf(SQL)).includes(0x02000001));
});
