import { pathToFileURL } from "node:url";
import { assert, assertEquals } from "@std/assert";
import { openDats, Setup } from "../../mod.ts";
import { namesIn, writeFiles } from "../support/dats.js";
import { repoPath, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";

const test = await needing("run");

test("the scripts in docs/library.md type-check and run", async () => {
  using folder = tempFolder();
  const { name, exports } = JSON.parse(Deno.readTextFileSync(repoPath("deno.json")));
  const locate = (_, entry) => JSON.stringify(pathToFileURL(repoPath(exports[`.${entry}`])));
  const scripts = Array.from(
    Deno.readTextFileSync(repoPath("docs/library.md")).matchAll(/^```ts\n(.*?)^```/gms),
    ([, code], index) => [`${index}.ts`, code.replace(new RegExp(`"${name}(.*?)"`, "g"), locate)],
  );
  assert(scripts.length > 0);
  writeFiles(folder.path, {
    ...Object.fromEntries(scripts),
    "all.ts": scripts.map(([file]) => `import "./${file}";`).join("\n"),
  });
  Deno.symlinkSync(WORLD, `${folder.path}/dats`);
  const { code, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--check", "-RW", "--config", repoPath("deno.json"), "all.ts"],
    cwd: folder.path,
  }).output();
  assertEquals(code, 0, new TextDecoder().decode(stderr));

  const written = namesIn(folder.path);
  for (
    const file of ["image.png", "sound.wav", "model.glb", "sounds.zip", "new/client_portal.dat"]
  ) {
    assert(written.includes(file), file);
  }
  using before = openDats(WORLD);
  using after = openDats(`${folder.path}/modded`);
  assertEquals(after.get(Setup, 0x02000001).height, 2 * before.get(Setup, 0x02000001).height);
});
