/**
 * The `acdat` command. Run this module, or call {@link main} from a program of your own.
 *
 * @module
 */
import { main } from "./src/cli/main.ts";

export { main };

if (import.meta.main) Deno.exit(await main(Deno.args));
