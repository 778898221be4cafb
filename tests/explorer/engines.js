// Firefox and WebKit, by their own protocols: Playwright drives only its own builds of them.

import { tempFolder } from "../support/test.js";
import { eventually, startProgram, startXvfb } from "../support/xvfb.js";

function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/** On Linux it has WebGPU only if asked. A new profile would look for updates and portals. */
const FIREFOX_SETTINGS = Object.entries({
  "dom.webgpu.enabled": true,
  "gfx.webgpu.ignore-blocklist": true,
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
}).map(([name, value]) => `user_pref("${name}", ${value});\n`).join("");

/** Runs `use` with a function that opens an address, and gives what an expression there comes to. */
export async function withFirefox(use) {
  using folder = tempFolder();
  Deno.writeTextFileSync(`${folder.path}/user.js`, FIREFOX_SETTINGS);
  const port = freePort();
  const args = ["--headless", "--profile", folder.path, "--remote-debugging-port", `${port}`];
  await using firefox = startProgram("firefox-esr", args, { HOME: folder.path });
  const connect = () =>
    new Promise((resolve) => {
      const socket = new WebSocket(`ws://127.0.0.1:${port}/session`);
      socket.onopen = () => resolve(socket);
      socket.onclose = () => setTimeout(resolve, 200);
    });
  const socket = await eventually(connect, () => "Firefox");
  const send = (method, params) =>
    new Promise((resolve, reject) => {
      socket.onmessage = ({ data }) => {
        const { result, error } = JSON.parse(data);
        if (error || result.exceptionDetails) reject(new Error(data));
        else resolve(result);
      };
      socket.send(JSON.stringify({ id: 1, method, params }));
    });
  await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  try {
    await use(async (url, expression) => {
      await send("browsingContext.navigate", { context, url, wait: "complete" });
      const call = { expression, target: { context }, awaitPromise: true };
      return (await send("script.evaluate", call)).result.value;
    });
  } finally {
    await send("browser.close", {});
    await firefox.exit();
  }
}

/** The same in WebKitGTK, which shares its engine with Safari. */
export async function withWebKit(use) {
  await using screen = await startXvfb();
  const port = freePort();
  const env = { ...screen.env, HOME: screen.env.XDG_RUNTIME_DIR };
  await using _driver = startProgram("WebKitWebDriver", [`--port=${port}`], env);
  async function send(path, body, method = "POST") {
    const url = `http://127.0.0.1:${port}/${path}`;
    const { value } = await (await fetch(url, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(JSON.stringify(value));
    return value;
  }
  await eventually(() => send("status", undefined, "GET").catch(() => {}), () => "WebKitWebDriver");
  const capabilities = { alwaysMatch: { timeouts: { script: 120_000 } } };
  const session = `session/${(await send("session", { capabilities })).sessionId}`;
  try {
    await use(async (url, expression) => {
      await send(`${session}/url`, { url });
      return send(`${session}/execute/sync`, { script: `return ${expression}`, args: [] });
    });
  } finally {
    await send(session, undefined, "DELETE");
  }
}
