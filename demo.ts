/**
 * Generates a world as real dat files, for trying acdat and testing without the game's.
 *
 * ```ts
 * import { openDats } from "@acdat/acdat";
 * import { writeDemo } from "@acdat/acdat/demo";
 *
 * writeDemo("demo");
 * using dats = openDats("demo");
 * ```
 *
 * @module
 */
export { buildDemo, type DemoOptions, type DemoSinks, writeDemo } from "./src/demo/demo.ts";
