import { PluginHost } from "../../src/plugins/plugin_host.ts";
import { frameAt } from "../../src/space/frame.ts";
import { snapshotOf } from "../../src/world/entity.ts";

const snapshotAt = (id, x) =>
  snapshotOf({
    id,
    placement: {
      kind: "spawn",
      sourceId: 0x02000001,
      landblock: 0,
      frame: frameAt(x, 0, 0),
      scale: 1,
    },
  });

/** A host on a world that only keeps ids, and tells the host of each change as it makes it. */
export function hostedWorld() {
  const [lines, cleared, living] = [[], [], new Set()];
  let lastId = 0;
  const entities = {
    spawn() {
      const id = ++lastId;
      living.add(id);
      host.spawned(snapshotAt(id, 0));
      return id;
    },
    move: (id, x) => host.moved(snapshotAt(id, x)),
    despawn: (id) => living.delete(id) && host.despawned(id),
  };
  const log = Object.fromEntries(
    ["info", "warn", "error"].map((level) => [level, (text) => lines.push(`${level} ${text}`)]),
  );
  const hudLayer = (index) => ({ index, clear: () => cleared.push(index) });
  const host = new PluginHost({ entities, log, hudLayer });
  /** Adds a plugin, and gives what the host gave it. */
  const add = (name, methods) => {
    let context;
    const initialize = (given) => context = given;
    host.add({ id: name, name, initialize, enable() {}, disable() {}, ...methods });
    return context;
  };
  return { host, entities, add, lines, cleared, living };
}
