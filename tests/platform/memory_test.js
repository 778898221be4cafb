import { assertEquals } from "@std/assert";
import { collectGarbage } from "../../src/platform/memory.ts";

Deno.test("garbage is collected on request, with no flag", async () => {
  const old = [{}], watched = new WeakRef(old[0]);
  // A WeakRef keeps its object until the end of the task that used it.
  const isAlive = () =>
    new Promise((resolve) => setTimeout(resolve)).then(
      () => (collectGarbage(), Boolean(watched.deref())),
    );
  assertEquals(await isAlive(), true);
  old.pop();
  assertEquals(await isAlive(), false);
});
