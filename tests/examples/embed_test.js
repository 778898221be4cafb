import { withPage } from "../explorer/browser.js";
import { deno } from "../package/sources.js";
import { repoPath, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";

const test = await needing("browser", "gpu");

test("examples/embed bundles as it says, draws the chosen dats and names what is clicked", async () => {
  using folder = tempFolder();
  await deno([
    "bundle",
    "--platform",
    "browser",
    "-o",
    `${folder.path}/page.js`,
    "examples/embed/page.ts",
  ]);
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const [path, type] = url.endsWith("/page.js")
      ? [`${folder.path}/page.js`, "text/javascript"]
      : [repoPath("examples/embed/index.html"), "text/html"];
    return new Response(Deno.readFileSync(path), { headers: { "content-type": type } });
  });
  await withPage({ gpu: true }, async (page) => {
    const at = encodeURIComponent("0xA9B40013 [49.25 64 65.4] 1 0 0 0");
    await page.goto(`http://127.0.0.1:${server.addr.port}/?at=${at}`);
    await page.locator("input").setInputFiles(`${WORLD}/client_portal.dat`);
    await page.getByText("Choose client_cell_1.dat too.").waitFor();
    await page.locator("input").setInputFiles(
      ["portal", "cell_1"].map((name) => `${WORLD}/client_${name}.dat`),
    );
    await page.getByText("Drag to turn").waitFor();
    await page.locator("canvas").click();
    await page.getByText("static 0x01000006").waitFor();
  });
});
