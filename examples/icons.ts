// Every icon as a PNG: deno run -RW examples/icons.ts DATDIR icons
import { DatError, formatId, openDats, readImage, RenderSurface } from "@acdat/acdat";
import { toPng } from "@acdat/acdat/export";

const ICON_SIDE = 32;

const [folder, output] = Deno.args;
const warn = (problem: DatError): void => console.warn(problem.message);

using dats = openDats(folder);
await Deno.mkdir(output, { recursive: true });
for (const [id, { width, height }] of dats.all(RenderSurface, warn)) {
  if (width !== ICON_SIDE || height !== ICON_SIDE) continue;
  try {
    await Deno.writeFile(`${output}/${formatId(id)}.png`, toPng(readImage(dats, id)));
  } catch (error) {
    if (!(error instanceof DatError)) throw error;
    warn(error);
  }
}
