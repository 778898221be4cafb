// Makes an item's icon from its layers, given from the bottom up:
// deno run -RW examples/item_icon.ts DATDIR out.png UNDERLAY ICON OVERLAY
import { compose, openDats, runScript } from "@acdat/acdat";
import { toPng } from "@acdat/acdat/export";

const [folder, output, ...imageIds] = Deno.args;
using dats = openDats(folder);
const snapshot = runScript(imageIds.flatMap((imageId, layer) => [
  ["set-texture", imageId, layer],
  ["draw-texture", layer, layer, 0, 0, 32, 32, 0, 0],
]));
await Deno.writeFile(output, toPng(compose(dats, snapshot)));
