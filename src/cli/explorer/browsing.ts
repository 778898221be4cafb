import type { Dats, DatsOrigin } from "../../dat/dats.ts";
import { hashOf, type Route } from "../../explorer/route.ts";
import { flush, note, print } from "../output.ts";
import { serveExplorer, type ServerOptions } from "./server.ts";

/** What opens an address in the default browser. None of them passes it through a shell. */
function opener(): string[] {
  const chosen = Deno.env.get("BROWSER")?.trim();
  if (chosen) return [chosen];
  if (Deno.build.os === "windows") return ["rundll32", "url.dll,FileProtocolHandler"];
  return [Deno.build.os === "darwin" ? "open" : "xdg-open"];
}

/** Some openers return at once, and others only when the browser ends. */
async function openInBrowser(url: string): Promise<void> {
  const [program, ...args] = opener();
  if (program === "none") return;
  const quiet = { stdin: "null", stdout: "null", stderr: "null" } as const;
  try {
    const child = new Deno.Command(program, { args: [...args, url], ...quiet }).spawn();
    child.unref();
    const { success, code } = await child.status;
    if (!success) throw new Error(`it ended with status ${code}`);
  } catch (error) {
    note(`${program} opened no browser (${(error as Error).message}). Open the address yourself.`);
  }
}

/** Serves the explorer, opens it at `start`, and goes on until the process is ended. */
export async function browse(
  dats: Dats | DatsOrigin,
  start: Route,
  options: ServerOptions,
): Promise<void> {
  const server = serveExplorer(dats, options);
  note("The explorer is at this address, whose key is for you alone. Ctrl+C ends it.");
  print(server.url + hashOf(start));
  flush();
  await Promise.all([openInBrowser(server.oneTimeUrl + hashOf(start)), server.finished]);
}
