// A town and the land around it, for Blender: deno run -RW examples/town.ts DATDIR Yaraq town.glb
import { openDats, placeIn } from "@acdat/acdat";
import { landblockToGlb } from "@acdat/acdat/export";

const [folder, where, output] = Deno.args;
using dats = openDats(folder);
const glb = await landblockToGlb(dats, placeIn(dats, where).landblock, {
  radius: 1,
  warn: (problem) => console.warn(problem.message),
});
await Deno.writeFile(output, glb);
