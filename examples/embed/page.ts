// The viewer in a page of your own. Bundle it, and serve this folder from localhost or over HTTPS:
//
//   deno bundle --platform browser -o examples/embed/page.js examples/embed/page.ts
//
// These are for the browsers that still lack them.
import "core-js/modules/es.symbol.dispose.js";
import "core-js/modules/es.symbol.async-dispose.js";
import "core-js/modules/es.map.get-or-insert.js";
import "core-js/modules/es.map.get-or-insert-computed.js";
import { type DatLocation, formatId } from "@acdat/acdat";
import { CanvasHost, loadWorkersFrom, Viewer } from "@acdat/acdat/render";

async function show(files: File[], say: (text: string) => void): Promise<void> {
  function dat(name: string): DatLocation {
    const blob = files.find((file) => file.name.toLowerCase() === name);
    if (!blob) throw new Error(`Choose ${name} too.`);
    return { name, blob };
  }
  using viewer = await Viewer.open({
    portal: dat("client_portal.dat"),
    cell: dat("client_cell_1.dat"),
  }, {
    at: new URLSearchParams(location.search).get("at") ?? "A9B4",
    radius: 1,
    far: 2,
    onPick: (entity) =>
      say(entity ? `${entity.kind} ${formatId(entity.sourceId)}` : "Nothing there"),
  });
  viewer.showsHud = false;
  viewer.loaded().then(() => say("Drag to turn, and click on something."));
  await viewer.run((device) => new CanvasHost(document.querySelector("canvas")!, device));
}

// The workers that read the dats run this same script, and have no document.
if ("document" in globalThis) {
  loadWorkersFrom(import.meta.url);
  const input = document.querySelector("input")!, output = document.querySelector("output")!;
  const say = (text: string): void => void (output.value = text);
  input.onchange = async () => {
    input.disabled = true;
    await show([...input.files!], say).catch((error) => say(error.message));
    input.disabled = false;
  };
}
