// Counts the entities of a world: acdat view DATDIR --plugin examples/plugin.ts
import type { Plugin, PluginContext } from "@acdat/acdat/render";

let host: PluginContext;
let total = 0;

export default {
  id: "entity-counter",
  name: "Entity counter",

  initialize(given) {
    host = given;
  },

  enable() {
    host.events.on("entitySpawned", () => total++);
    host.log.info(`enabled, and sees ${host.state.entities.length} entities`);
  },

  disable() {
    host.log.info(`disabled, after ${total} entities were spawned`);
  },
} satisfies Plugin;
