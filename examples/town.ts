// A town and the land around it, for Blender: deno run -RW examples/town.ts DATDIR A9B4 town.glb
import { openDats, parsePlace } from "@acdat/acdat";
import { landblockToGlb } from "@acdat/acdat/export";

const [folder, where, output] = Deno.args;
const place = parsePlace(where);
if (!place) throw new Error(`"${where}" is not a landblock, map coordinates or a /loc`);

using dats = openDats(folder);
const glb = await landblockToGlb(dats, place.landblock, {
  radius: 1,
  warn: (problem) => console.warn(problem.message),
});
await Deno.writeFile(output, glb);
