import { assert, assertEquals } from "@std/assert";
import { pathToFileURL } from "node:url";
import { loadContent } from "../../content.ts";
import { toPng } from "../../export.ts";
import { EnvCell, LandBlockInfo, openDats, readImage } from "../../mod.ts";
import { decodePng } from "../../src/texture/decode_png.ts";
import { runScript } from "../support/cli.js";
import { namesIn, noProblem, writeFiles } from "../support/dats.js";
import { repoPath, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { ball, seeded } from "./collision.js";
import { TestModel } from "./models.js";

const test = await needing("run", "gpu");

const blocksIn = (language) =>
  Array.from(
    Deno.readTextFileSync(repoPath("docs/modding.md")).matchAll(
      new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"),
    ),
    ([, code]) => code,
  );

test("the commands and the script of docs/modding.md do their jobs", async () => {
  using folder = tempFolder();
  const at = (name) => `${folder.path}/${name}`, statue = new TestModel();
  const material = statue.document.createMaterial().setBaseColorFactor([0, 0, 0, 1])
    .setEmissiveFactor([0, 1, 1]);
  statue.addTriangles(ball(seeded(1), 8, 0.2, [0, 0, 1.7]), { material });
  await statue.save(at("statue.glb"));
  Deno.symlinkSync(WORLD, at("DATS"));
  const sql =
    "INSERT INTO landblock_instance (guid, weenie_Class_Id, obj_Cell_Id) VALUES (0x701D9000, 5, 0x01D90101);";
  writeFiles(folder.path, { "world.sql": sql });

  for (const line of blocksIn("sh").join("").trim().split("\n")) {
    if (line.startsWith("# Paint")) {
      const wall = decodePng(Deno.readFileSync(at("mod/0x0600202A.png")));
      Deno.writeFileSync(
        at("mod/0x0600202A.png"),
        toPng({ ...wall, pixels: wall.pixels.fill(255) }),
      );
      continue;
    }
    const words = Array.from(line.matchAll(/"(.*?)"|\S+/g), ([word, quoted]) => quoted ?? word);
    const { code, stderr } = await runScript("cli.ts", words.slice(1), { cwd: folder.path });
    assertEquals(code, 0, `${line}: ${stderr}`);
  }

  using dats = openDats(at("modded"), { highres: false });
  assert(readImage(dats, 0x05001029).pixels.every((byte) => byte === 255));
  assertEquals(dats.get(LandBlockInfo, 0xA9B4FFFE).objects.at(-1).id, 0x0200F001);
  assertEquals(dats.get(EnvCell, 0x03000101).staticObjects.at(-1).id, 0x0200F001);
  assertEquals(
    loadContent([at("mod/content")], { warn: noProblem }).landblock(0x0300).instances.length,
    1,
  );
  const { width, height, pixels } = decodePng(Deno.readFileSync(at("town.png"))),
    middle = 4 * (width * height / 2 + width / 2);
  assertEquals([...pixels.subarray(middle, middle + 3)], [0, 255, 255]);

  const locate = (_, entry) => JSON.stringify(pathToFileURL(repoPath(`${entry || "mod"}.ts`)));
  writeFiles(folder.path, {
    "script.ts": blocksIn("ts")[0].replace(/"@acdat\/acdat\/?(\w*)"/g, locate),
  });
  const args = ["run", "-RW", "--config", repoPath("deno.json"), "script.ts"];
  const { code, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: folder.path })
    .output();
  assertEquals(code, 0, new TextDecoder().decode(stderr));
  assert(namesIn(at("hill")).includes("LandBlock/0xA9B4FFFF.json"));
});
