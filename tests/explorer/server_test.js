import { readdirSync } from "node:fs";
import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { acdat, acdatOutput } from "../support/cli.js";
import { WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { served } from "./browser.js";

const test = await needing("browser");

/** Sends a request as it is written: `fetch` would tidy its path and set its own Host. */
async function statusOf({ url }, line, headers = {}) {
  const { hostname, port, host } = new URL(url);
  using connection = await Deno.connect({ hostname, port: Number(port) });
  const lines = Object.entries({ host, connection: "close", ...headers }).map((pair) =>
    pair.join(": ")
  );
  await connection.write(
    new TextEncoder().encode([`${line} HTTP/1.1`, ...lines, "", ""].join("\r\n")),
  );
  return Number((await new Response(connection.readable).text()).split(" ")[1]);
}

test("the server gives the page and parts of its dats, and nothing else to anyone else", async () => {
  await using server = await served(WORLD);
  const { hostname, port, origin, search } = new URL(server.url);
  assertEquals(hostname, "127.0.0.1");

  const manifest = await (await fetch(`${origin}/dats.json${search}`)).json();
  assertEquals(Object.values(manifest.files).map(({ name }) => name), [
    "client_portal.dat",
    "client_cell_1.dat",
    "client_highres.dat",
  ]);
  const cell = Deno.readFileSync(`${WORLD}/client_cell_1.dat`);
  const part = await fetch(`${origin}/${manifest.files.cell.url}`, {
    headers: { range: "bytes=300-9999999" },
  });
  assertEquals(await part.bytes(), cell.subarray(300));
  assertEquals(part.headers.get("access-control-allow-origin"), null);
  assertEquals(part.headers.get("cross-origin-resource-policy"), "same-origin");

  const range = "bytes=0-9";
  const [portal, cellPath] = [manifest.files.portal, manifest.files.cell].map(({ url }) =>
    `/${url}`
  );
  for (
    const [status, line, headers] of [
      [200, "GET /", { host: `localhost:${port}` }],
      [206, `GET ${portal}`, { range, origin, "sec-fetch-site": "same-origin" }],
      [404, `GET /dats/local${search}`, { range }],
      [404, `GET /client_portal.dat${search}`, { range }],
      [404, `GET /expected/objects.json${search}`],
      [404, `GET /dats/../../../deno.json${search}`],
      [404, `GET /dats/..%2F..%2F..%2Fdeno.json${search}`],
      [404, `GET /${encodeURI(WORLD)}/expected/objects.json${search}`],
      [405, "PUT /dats/portal", { range }],
      [405, "OPTIONS /dats/portal"],
      [416, `GET ${portal}`],
      [416, `GET ${portal}`, { range: "bytes=9-0" }],
      [416, `GET ${cellPath}`, { range: `bytes=${cell.length}-${cell.length + 9}` }],
      [403, `GET ${portal}`, { range, host: `rebound.example:${port}` }],
      [403, "GET /dats.json"],
      [403, `GET /dats.json${search.slice(0, -1)}`],
      [403, `GET ${portal.replace(/key=[^&]*/, "key=")}`, { range }],
      [403, "GET /", { host: "127.0.0.1:1" }],
      [403, `GET ${portal}`, { range, origin: "https://other.example" }],
      [403, `GET ${portal}`, { range, origin: "null" }],
      [403, `GET /dats.json${search}`, { "sec-fetch-site": "cross-site" }],
      [403, "GET /explorer.js", { "sec-fetch-site": "same-site" }],
    ]
  ) {
    assertEquals(
      await statusOf(server, line, headers),
      status,
      `${line} ${JSON.stringify(headers)}`,
    );
  }
});

test("each run has its own key, and the one that other users can see in `ps` works once", async () => {
  await using server = await served(WORLD);
  await using other = await served(WORLD);
  const ask = (url) => statusOf(server, `GET /dats.json${new URL(url).search}`);
  const statuses = [];
  for (const url of [other.url, server.oneTimeUrl, server.oneTimeUrl, server.url, server.url]) {
    statuses.push(await ask(url));
  }
  assertEquals(statuses, [403, 200, 403, 200, 200]);
});

test("the static page is written over itself, but not over another one", async () => {
  using folder = tempFolder();
  await acdatOutput("explorer", "-o", folder.path);
  await acdatOutput("explorer", "-o", folder.path);
  assertEquals(readdirSync(folder.path).sort(), [
    "explorer.css",
    "explorer.js",
    "explorer.svg",
    "index.html",
  ]);
  Deno.writeTextFileSync(`${folder.path}/index.html`, "My guild");
  const { code, stderr } = await acdat("explorer", "-o", folder.path);
  assertEquals(code, 1);
  assertStringIncludes(stderr, "index.html: this is another page");
  assert(Deno.readTextFileSync(`${folder.path}/index.html`) === "My guild");
});
