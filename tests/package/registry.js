// A stand-in for JSR on loopback. Deno publishes to it, and imports from it, when JSR_URL names it.

import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { succeed } from "./sources.js";

/** Keeps the one package that is published to it in `folder`. */
export function startRegistry(folder) {
  const files = new Map();
  const json = (value) => JSON.stringify(value);

  async function publish(tarball) {
    Deno.mkdirSync(`${folder}/files`, { recursive: true });
    Deno.writeFileSync(`${folder}/package.tgz`, tarball);
    await succeed("tar", ["-xzf", "../package.tgz"], { cwd: `${folder}/files` });
    const { name, version, exports } = JSON.parse(
      Deno.readTextFileSync(`${folder}/files/deno.json`),
    );
    const manifest = {};
    for (const path of readdirSync(`${folder}/files`, { recursive: true })) {
      if (!statSync(`${folder}/files/${path}`).isFile()) continue;
      const bytes = Deno.readFileSync(`${folder}/files/${path}`);
      const checksum = `sha256-${createHash("sha256").update(bytes).digest("hex")}`;
      manifest[`/${path}`] = { size: bytes.length, checksum };
      files.set(`/${name}/${version}/${path}`, bytes);
    }
    files.set(`/${name}/meta.json`, json({ latest: version, versions: { [version]: {} } }));
    files.set(`/${name}/${version}_meta.json`, json({ exports, manifest }));
  }

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url);
    if (request.method === "POST") {
      await publish(await request.bytes());
      return Response.json({ id: "1", status: "success", error: null });
    }
    // The scope and the package exist, and the version does not yet.
    if (/^\/api\/(?!.*\/versions\/)/.test(pathname)) return Response.json({});
    return new Response(files.get(pathname) ?? "{}", { status: files.has(pathname) ? 200 : 404 });
  });
  const close = () => server.shutdown();
  return { url: `http://127.0.0.1:${server.addr.port}/`, close, [Symbol.asyncDispose]: close };
}
