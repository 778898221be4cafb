import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { acdat } from "../support/cli.js";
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
  const { hostname, port, origin } = new URL(server.url);
  assertEquals(hostname, "127.0.0.1");

  const manifest = await (await fetch(`${server.url}dats.json`)).json();
  assertEquals(Object.values(manifest.files).map(({ name }) => name), [
    "client_portal.dat",
    "client_cell_1.dat",
    "client_highres.dat",
  ]);
  const cell = Deno.readFileSync(`${WORLD}/client_cell_1.dat`);
  const part = await fetch(server.url + manifest.files.cell.url, {
    headers: { range: "bytes=300-9999999" },
  });
  assertEquals(await part.bytes(), cell.subarray(300));
  assertEquals(part.headers.get("access-control-allow-origin"), null);
  assertEquals(part.headers.get("cross-origin-resource-policy"), "same-origin");

  const range = "bytes=0-9";
  for (
    const [status, line, headers] of [
      [200, "GET /", { host: `localhost:${port}` }],
      [206, "GET /dats/portal", { range, origin, "sec-fetch-site": "same-origin" }],
      [404, "GET /dats/local", { range }],
      [404, "GET /client_portal.dat", { range }],
      [404, "GET /expected/objects.json"],
      [404, "GET /dats/../../../deno.json"],
      [404, "GET /dats/..%2F..%2F..%2Fdeno.json"],
      [404, `GET /${encodeURI(WORLD)}/expected/objects.json`],
      [405, "PUT /dats/portal", { range }],
      [405, "OPTIONS /dats/portal"],
      [416, "GET /dats/portal"],
      [416, "GET /dats/portal", { range: "bytes=9-0" }],
      [416, "GET /dats/cell", { range: `bytes=${cell.length}-${cell.length + 9}` }],
      [403, "GET /dats/portal", { range, host: `rebound.example:${port}` }],
      [403, "GET /", { host: "127.0.0.1:1" }],
      [403, "GET /dats/portal", { range, origin: "https://other.example" }],
      [403, "GET /dats/portal", { range, origin: "null" }],
      [403, "GET /dats.json", { "sec-fetch-site": "cross-site" }],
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

test("the static page is not written over another one", async () => {
  using folder = tempFolder();
  Deno.writeTextFileSync(`${folder.path}/index.html`, "My guild");
  const { code, stderr } = await acdat("explorer", "-o", folder.path);
  assertEquals(code, 1);
  assertStringIncludes(stderr, "index.html: this is another page");
  assert(Deno.readTextFileSync(`${folder.path}/index.html`) === "My guild");
});
