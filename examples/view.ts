// What `deno task view [datdir] [options]` runs. See screenshot.ts for the viewer as a library.
import { main } from "@acdat/acdat/cli";

Deno.exit(await main(["view", ...Deno.args]));
