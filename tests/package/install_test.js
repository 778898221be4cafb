// Installs the working tree as a user would, and uses it from a folder outside the checkout.

import { pathToFileURL } from "node:url";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import manifest from "../../deno.json" with { type: "json" };
import { expectedRecords, readPng, RECORDS, repoPath, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { deno, succeed } from "./sources.js";

const test = await needing("packaging", "gpu", "net");

const A8R8G8B8 = 21;

const SCRIPTS = {
  "read.ts": `import { openDats, Setup } from "@acdat/acdat";
    using dats = openDats(Deno.args[0]);
    const setup = dats.get(Setup, Number(Deno.args[1]));
    // @ts-expect-error: the package brings its types.
    setup.noSuchField;
    console.log(Setup.toJson(setup));`,
  "others.ts": `import "@acdat/acdat/records";
    import "@acdat/acdat/content";
    import "@acdat/acdat/demo";`,
  "extract.ts": `import { findRecord, openDats } from "@acdat/acdat";
    import { extractRecords } from "@acdat/acdat/export";
    using dats = openDats(Deno.args[0]);
    await extractRecords(dats, "out", { records: [findRecord(dats, Number(Deno.args[1]))] });`,
  "draw.ts": `import { openDats } from "@acdat/acdat";
    import { toPng } from "@acdat/acdat/export";
    import { Viewer } from "@acdat/acdat/render";
    using dats = openDats(Deno.args[0]);
    using viewer = await Viewer.open(dats, { radius: 0, far: 0, topDown: true });
    await Deno.writeFile("view.png", toPng(await viewer.screenshot({ width: 64, height: 48 })));`,
};

/** Commits the working tree's files to a new repository, clones that, and gives the clone. */
async function cloneInto(folder) {
  const [origin, clone] = [`${folder}/origin`, `${folder}/acdat`];
  const settings = ["user.name=test", "user.email=test@localhost", "commit.gpgsign=false"]
    .flatMap((setting) => ["-c", setting]);
  const git = (...args) =>
    succeed("git", [...settings, "--git-dir", origin, "--work-tree", repoPath(""), ...args]);
  await succeed("git", ["init", "--bare", origin]);
  await git("add", ".", ":!tests");
  await git("commit", "--no-verify", "-m", "The working tree");
  await succeed("git", ["clone", pathToFileURL(origin).href, clone]);
  Deno.removeSync(origin, { recursive: true });
  return clone;
}

async function useLibrary(cwd) {
  for (const [name, text] of Object.entries(SCRIPTS)) {
    Deno.writeTextFileSync(`${cwd}/${name}`, text);
  }
  await deno(["check", ...Object.keys(SCRIPTS)], { cwd });
  const run = (...args) => deno(["run", "--no-prompt", "--allow-read", ...args], { cwd });
  const records = expectedRecords("portal");

  const setup = records.find(({ type }) => type === "Setup");
  assertEquals(JSON.parse((await run("read.ts", RECORDS, setup.id)).stdout), setup.value);

  const { id, value } = records.find(({ type, value }) =>
    type === "RenderSurface" && value.format === A8R8G8B8 && value.width > 0
  );
  await run("--allow-write", "extract.ts", RECORDS, id);
  const image = readPng(`${cwd}/out/RenderSurface/${id}.png`);
  assertEquals([image.width, image.height], [value.width, value.height]);

  await run("--allow-write", "draw.ts", WORLD);
  const { width, height, data } = readPng(`${cwd}/view.png`);
  assertEquals([width, height], [64, 48]);
  assert(new Set(data).size > 32, "the screenshot shows something");
}

async function useCommand(acdat, cwd) {
  assertEquals((await succeed(acdat, ["--version"], { cwd })).stdout, `${manifest.version}\n`);
  assertStringIncludes((await succeed(acdat, ["info", WORLD], { cwd })).stdout, "LandBlock");

  await using server = new Deno.Command(acdat, {
    args: ["view", WORLD, "--browser", "--port", "0"],
    cwd,
    env: { BROWSER: "none" },
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const said = new Response(server.stderr).text();
  const { value: line } = await server.stdout.getReader().read();
  if (!line) throw new Error(await said);
  const url = new TextDecoder().decode(line).trim();
  const served = async (name) => await (await fetch(new URL(name, url))).text();
  assertStringIncludes(await served(""), "<title>acdat explorer</title>");
  assertStringIncludes(await served("explorer.js"), "@fragment");
}

const INSTALL = ["install", "--global", "--allow-all", "--unstable-webgpu", "--name", "acdat"];

test("a clone serves as a library and as a command", async () => {
  using folder = tempFolder();
  const cwd = `${folder.path}/user`, clone = await cloneInto(cwd);
  Deno.writeTextFileSync(`${cwd}/deno.json`, `{ "links": ["./acdat"] }`);
  await useLibrary(cwd);
  await deno([...INSTALL, "--root", folder.path, "--import-map", "deno.json", "cli.ts"], {
    cwd: clone,
  });
  await useCommand(`${folder.path}/bin/acdat`, folder.path);
});

test("the tarball serves as a library and as a command", async () => {
  using folder = tempFolder();
  const cwd = `${folder.path}/user`;
  Deno.mkdirSync(cwd);
  await deno(["pack", "--allow-dirty", "--output", `${cwd}/acdat.tgz`]);
  Deno.writeTextFileSync(`${cwd}/package.json`, `{ "type": "module" }`);
  await succeed("npm", ["install", "--prefer-offline", "--no-audit", "./acdat.tgz"], { cwd });
  await useLibrary(cwd);
  await deno([...INSTALL, "--root", folder.path, "node_modules/@acdat/acdat/cli.js"], { cwd });
  await useCommand(`${folder.path}/bin/acdat`, folder.path);
});
