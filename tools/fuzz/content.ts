/**
 * Trials of a server's content. Whatever is read must decode, populate and be searched, and must not
 * depend on where the windows onto the file happen to end.
 *
 * @module
 */
import { deepStrictEqual } from "node:assert";
import { zipSync } from "fflate/browser";
import { Content, findPlaces, populate, readContent } from "../../content.ts";
import { tolerate } from "../../src/base/errors.ts";
import { Database } from "../../src/content/reading/database.ts";
import { pack } from "../../src/content/reading/pack.ts";
import { compileSql } from "../../src/content/reading/sql_file.ts";
import { StatementWriter } from "../../src/content/reading/statements.ts";
import type { Random } from "../../src/demo/kit/random.ts";
import { memorySource } from "../../src/platform/bytes.ts";
import type { RecordSource } from "../../src/records/record_type.ts";
import { below, mutateBytes, mutateJson } from "./mutate.ts";
import type { Trial } from "./targets.ts";

const SQL = String.raw`-- A dump, and then what people type.
DROP TABLE IF EXISTS ${"`weenie`"};
CREATE TABLE ${"`weenie`"} (${"`class_Id`"} int(10) COMMENT 'it''s; (', class_Name varchar(100), type int,
  PRIMARY KEY (class_Id)) ENGINE=InnoDB;
/*!40000 ALTER TABLE weenie DISABLE KEYS */;
INSERT INTO weenie VALUES (1,'rat\'s',10),(2,'nest',1),(3,'gate',7),(4,'coat',2);
INSERT INTO landblock_instance VALUES
(2056994816,43444,2,2847145985,12.5,-0.25,7.5e-08,1,0,0,0,'\0','2021-11-01 00:00:00'),
(2056994817,43444,1,2847146240,1,2,3,0,0,0,0,_binary '${"\x01"}','2021-11-01 00:00:00');
SET @id = 3, @@x = 1;
insert into weenie_properties_string (object_id, type, value)
values (@id, 1, 'Portal to "Où"; -- /*') /* it's */
     , (1, 001, "Rat\n");
INSERT INTO weenie_properties_d_i_d (object_Id, type, value) VALUES (1,1,0x02000001),(1,32,9),(3,1,x'02000002');
INSERT INTO weenie_properties_int (object_Id, type, value) VALUES (2,81,5),(2,82,5),(4,9,14),(4,4,8),(4,1,4);
INSERT INTO weenie_properties_float (object_Id, type, value) VALUES (2,43,10.5),(1,39,-1.25);
INSERT IGNORE INTO weenie_properties_bool (object_Id, type, value) VALUES (2,18,True),(1,19,b'0');
INSERT INTO weenie_properties_generator (object_Id, probability, weenie_Class_Id, max_Create, where_Create, origin_X)
VALUES (2,-1,1,1,4,2),(2,0.5,1,-1,2,NULL),(2,1,3,2,1,DEFAULT);
INSERT INTO weenie_properties_create_list VALUES (1,1,10,4,1,2,0.5,False);
INSERT INTO weenie_properties_position VALUES (1,3,2,0x01900100,1,2,3,1,0,0,0);
INSERT INTO weenie_properties_emote VALUES (1,LAST_INSERT_ID(),'a;b');
INSERT INTO treasure_wielded (treasure_Type, weenie_Class_Id, probability, has_Sub_Set) VALUES (9,4,0.5,1),(9,4,1,0);
INSERT INTO landblock_instance_link (parent_GUID, child_GUID, last_Modified) VALUES (0x7A9B4000,0x7A9B4001,NOW());
INSERT INTO encounter VALUES (1,0xA9B4,2,7,0);
REPLACE INTO points_of_interest (name, weenie_Class_Id) VALUES ('Gate',3);
UPDATE landblock_instance SET origin_Z = 4, obj_Cell_Id = 0xA9B40000 WHERE (guid = '2056994817');
DELETE FROM weenie_properties_int WHERE type BETWEEN 100 AND 200 OR object_Id IN (7, 8) AND value <> 1; # gone
`;

// deno-fmt-ignore
const SNIPPETS = [
  "'", '"', "`", "\\", "''", ";", ",", "(", ")", "/*", "*/", "-- ", "#", "\n", "\r\n", "\0", "\uFEFF", "-", ".",
  "0x", "e9", "1", "2", "-1", "4294967295", "99999999999", "1e999", "NULL", "@id", " OR ", " AND ", "é",
  "\nINSERT INTO ", "\nDELETE FROM weenie WHERE class_Id = 1;", "DELIMITER ;;", "TRUNCATE weenie;",
];

const POSITION = {
  objcell_id: 0xA9B40001,
  frame: { origin: { x: 1, y: 2, z: 3 }, angles: { w: 1, x: 0, y: 0, z: 0 } },
};

const JSON_SAMPLE = [{
  wcid: 1,
  weenieType: 10,
  intStats: [{ key: 82, value: 2 }],
  stringStats: [{ key: 1, value: "Rat" }],
  didStats: [{ key: 1, value: 0x02000001 }],
  posStats: [{ key: 2, value: POSITION }],
  createList: [{ wcid: 1, destination: 2, palette: 1, shade: 0.5 }],
  generatorTable: [{ type: 2, probability: -1, maxNum: 2, whereCreate: 2, ...POSITION }],
}, {
  key: 0xA9B40000,
  value: {
    weenies: [1, 2].map((id) => ({ id, wcid: 1, pos: POSITION })),
    links: [{ source: 2, target: 1 }],
  },
}];

const encoder = new TextEncoder();

function mutateText(text: string, random: Random): Uint8Array {
  do {
    const at = below(random, text.length), removed = random.pick([0, 0, 1, 1, 5, 40]);
    const from = below(random, text.length);
    const added = random.chance(0.8) ? random.pick(SNIPPETS) : text.slice(from, from + 200);
    text = text.slice(0, at) + added + text.slice(at + removed);
  } while (random.chance(0.6));
  return random.chance(0.2) ? mutateBytes(encoder.encode(text), random) : encoder.encode(text);
}

function useAll(dats: RecordSource, content: Content): void {
  for (const { wcid } of content.weenies()) deepStrictEqual(content.weenie(wcid)?.wcid, wcid);
  findPlaces(content, "a");
  for (const landblock of content.landblocks()) {
    for (const { position: { frame } } of populate(dats, content, landblock, { hidden: true })) {
      const numbers = [...Object.values(frame.origin), ...Object.values(frame.orientation)];
      if (!numbers.every(Number.isFinite)) throw new Error(`A weenie stands at ${numbers}`);
    }
  }
}

function readThrough(
  bytes: Uint8Array,
  windowSize?: number,
): { content: Content; problems: string[] } {
  const out = new StatementWriter(), problems: string[] = [];
  const note = ({ message }: Error): unknown => problems.push(message);
  tolerate(note, () => compileSql([bytes], out, windowSize));
  return {
    content: new Content(pack(new Database([{ name: "a", ...out.take() }], note))),
    problems,
  };
}

export function sqlTrial(dats: RecordSource): Trial {
  deepStrictEqual(readThrough(encoder.encode(SQL)).problems, []);
  return (random) => {
    const bytes = mutateText(SQL, random);
    const whole = readThrough(bytes), cut = readThrough(bytes, 2 + below(random, 300));
    deepStrictEqual(cut.problems, whole.problems);
    deepStrictEqual(cut.content.bytes, whole.content.bytes);
    useAll(dats, whole.content);
    return whole.problems.length === 0;
  };
}

function tryFile(dats: RecordSource, name: string, bytes: Uint8Array): boolean {
  let isSound = true;
  const warn = (): void => void (isSound = false);
  const content = tolerate(warn, () => readContent([memorySource(name, bytes)], { warn }));
  if (content) useAll(dats, content);
  return isSound;
}

export function contentJsonTrial(dats: RecordSource): Trial {
  return (random) => {
    const json = JSON.parse(JSON.stringify(JSON_SAMPLE));
    mutateJson(json, random);
    return tryFile(dats, "a.json", encoder.encode(JSON.stringify(json)));
  };
}

export function zipTrial(dats: RecordSource): Trial {
  const zip = zipSync({
    "b/a.sql": encoder.encode(SQL),
    "a.json": [encoder.encode("{}"), { level: 0 }],
  });
  return (random) => tryFile(dats, "a.zip", mutateBytes(zip, random));
}
