// Draws a place with no window: deno run -RW examples/screenshot.ts DATDIR "42.1N, 33.6E" out.png
import { openDats } from "@acdat/acdat";
import { toPng } from "@acdat/acdat/export";
import { Viewer } from "@acdat/acdat/render";

const [folder, place, output] = Deno.args;
using dats = openDats(folder);
using viewer = await Viewer.open(dats, { at: place, radius: 2 });
await Deno.writeFile(output, toPng(await viewer.screenshot({ width: 1280, height: 720 })));
