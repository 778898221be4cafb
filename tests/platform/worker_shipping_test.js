// A pool must start wherever the code ends up: in an npm package, and in a page's bundle.

import { cpSync } from "node:fs";
import { assertEquals, assertStringIncludes } from "@std/assert";
import { repoPath } from "../support/fixtures.js";
import { findProgram, needing, tempFolder } from "../support/test.js";

const WORKER = "tests/platform/programs/worker.js";
const POOL = "src/platform/worker_pool.ts";

function succeed(cwd, command, ...args) {
  const { code, stdout, stderr } = new Deno.Command(command, { args, cwd }).outputSync();
  assertEquals(code, 0, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

const subprocessTest = await needing("run");
subprocessTest("a pool starts from a packed and installed tarball", () => {
  using folder = tempFolder();
  const [source, user] = ["source", "user"].map((name) => `${folder.path}/${name}`);
  for (const path of ["src/base", "src/platform"]) {
    cpSync(repoPath(path), `${source}/${path}`, { recursive: true });
  }
  const files = {
    "source/deno.json": `{ "name": "@acdat/pool", "version": "1.0.0", "exports": "./mod.ts" }`,
    "source/mod.ts": `import { WorkerPool } from "./${POOL}";
      import { doubler } from "./doubler.ts";
      export async function double(value: number): Promise<number> {
        using pool = new WorkerPool(doubler, 2);
        return await pool.run("scale", value);
      }`,
    "source/doubler.ts": `import { defineWorker } from "./${POOL}";
      export const doubler = defineWorker("doubler", import.meta.url, (factor: number) => ({
        scale: (value: number) => value * factor,
      }));`,
    "user/package.json": `{ "type": "module" }`,
    "user/main.js": `import { double } from "@acdat/pool"; console.log(\`\${await double(21)}\`);`,
  };
  Deno.mkdirSync(user);
  for (const [path, text] of Object.entries(files)) {
    Deno.writeTextFileSync(`${folder.path}/${path}`, text);
  }
  succeed(source, Deno.execPath(), "pack", "--output", `${user}/pool.tgz`);
  Deno.removeSync(source, { recursive: true });
  succeed(user, "npm", "install", "--offline", "--no-audit", "./pool.tgz");
  assertEquals(succeed(user, Deno.execPath(), "run", "--allow-read", "main.js"), "42\n");
});

const PAGE = `import { loadWorkersFrom, WorkerPool } from "./${POOL}";
  import { sampleWorker } from "./${WORKER}";
  if (location.search === "?workers") loadWorkersFrom(new URL("workers.js", location.href));
  const pool = new WorkerPool(sampleWorker, { factor: 3 }, { size: 1 });
  globalThis.outcome = Promise.all([
    Array.fromAsync(pool.map("scale", [1, 2, 3])),
    pool.run("bytes").then(async ({ all }) => [...all, await pool.run("bytesKept")]),
    pool.run("badRecord", 7).catch((error) => error.code),
  ]).catch((error) => error.message);`;

const browserTest = await needing("browser");
browserTest(
  "a pool starts from a browser bundle, and the page never runs on in a worker",
  async () => {
    const esbuild = await import("esbuild");
    const { chromium } = await import("playwright-core");
    const bundle = async (contents) => {
      const stdin = { contents, resolveDir: repoPath("") };
      const built = await esbuild.build({ stdin, bundle: true, format: "esm", write: false });
      return [built.outputFiles[0].text, "text/javascript"];
    };
    const site = {
      "/": [`<script type="module" src="page.js"></script>`, "text/html"],
      "/page.js": await bundle(PAGE),
      "/workers.js": await bundle(`import "./${WORKER}";`),
    };
    await esbuild.stop();
    await using server = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      ({ url }) => {
        const [body, type] = site[new URL(url).pathname] ?? ["", "text/plain"];
        return new Response(body, { headers: { "content-type": type } });
      },
    );
    await using browser = await chromium.launch({
      executablePath: findProgram("chromium"),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
    });
    const page = await browser.newPage();
    const outcome = async (query) => {
      await page.goto(`http://127.0.0.1:${server.addr.port}/${query}`);
      return await page.evaluate("outcome");
    };
    assertEquals(await outcome("?workers"), [[3, 6, 9], [1, 2, 3, 0], "corrupt"]);
    assertStringIncludes(await outcome(""), "see loadWorkersFrom");
  },
);
