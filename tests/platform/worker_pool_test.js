import { assertEquals, assertRejects, assertStringIncludes, assertThrows } from "@std/assert";
import { DatError } from "../../src/base/errors.ts";
import { WorkerPool } from "../../src/platform/worker_pool.ts";
import { needing } from "../support/test.js";
import { sampleWorker } from "./programs/worker.js";

const test = await needing("read");
const start = (options) => new WorkerPool(sampleWorker, { factor: 3 }, options);

test("tasks see the set-up, and are spread over as many workers as asked for", async () => {
  using pool = start({ size: 3 });
  assertEquals(await pool.run("scale", 14), 42);
  const workers = await Promise.all(Array.from({ length: 40 }, () => pool.run("identify")));
  assertEquals(new Set(workers).size, 3);
});

test("map keeps the order, and reads a bounded way ahead of an endless input", async () => {
  using pool = start({ size: 2 });
  assertEquals(await Array.fromAsync(pool.map("wait", [40, 0, 20, 1])), [40, 0, 20, 1]);
  let read = 0;
  let seen = 0;
  const endless = function* () {
    while (true) yield read++;
  };
  for await (const value of pool.map("scale", endless())) {
    assertEquals(value, 3 * seen++);
    if (seen === 100) break;
  }
  assertEquals(read, 115);
});

test("buffers move out of the worker, even if one is listed twice", async () => {
  using pool = start({ size: 1 });
  const { all, tail } = await pool.run("bytes");
  assertEquals([[...all], [...tail], await pool.run("bytesKept")], [[1, 2, 3], [2, 3], 0]);
});

test("bytes reach a worker whole, also more of them than a list of their keys would have room for", async () => {
  const bytes = new Uint8Array(2 ** 27).fill(7, -1);
  using pool = new WorkerPool(sampleWorker, { factor: 3, bytes });
  assertEquals(await pool.run("lastOfSetup"), [2 ** 27, 7]);
});

test("a DatError arrives whole, as a failure or as a warning", async () => {
  const warnings = [];
  using pool = start({ warn: (problem) => warnings.push(problem) });
  const { code, reason, location } = await assertRejects(() => pool.run("badRecord", 7), DatError);
  assertEquals([code, reason], ["corrupt", "ends early"]);
  assertEquals(location, { file: "portal.dat", type: "Setup", id: 7 });
  assertEquals(warnings, [new DatError("missing", "no model", { id: 7 })]);
  await assertRejects(() => Array.fromAsync(pool.map("badRecord", [1, 2])), DatError, "0x00000001");
});

test("a failed set-up rejects every task with its error", async () => {
  using pool = new WorkerPool(sampleWorker, {}, { size: 1 });
  for (const input of [1, 2]) {
    await assertRejects(() => pool.run("scale", input), DatError, "dats: no such folder");
  }
});

test("a bug keeps its stack, and neither it nor an uncloneable value harms the pool", async () => {
  using pool = start({ size: 1 });
  const { name, stack } = await assertRejects(() => pool.run("bug"));
  assertEquals(name, "TypeError");
  assertStringIncludes(stack, "programs/worker.js");
  await assertRejects(() => pool.run("uncloneable"), Error, "clone");
  await assertRejects(() => pool.run("scale", () => {}), Error, "clone");
  assertEquals(await pool.run("scale", 1), 3);
});

test("a worker that crashes, does not load or is not defined rejects its tasks", async () => {
  using pool = start();
  await assertRejects(() => pool.run("crash"), Error, "outsideAnyTask");
  await assertRejects(() => pool.run("scale", 1), Error, "sample worker crashed");
  using absent = new WorkerPool({ ...sampleWorker, url: import.meta.resolve("./absent.js") }, {});
  await assertRejects(() => absent.run("scale", 1), Error, "absent.js");
  using misnamed = new WorkerPool({ ...sampleWorker, name: "other" }, {});
  await assertRejects(() => misnamed.run("scale", 1), Error, "does not define the other worker");
});

test("disposing settles running and queued tasks, which need not be awaited", async () => {
  const pool = start({ size: 1 });
  const pending = Array.from({ length: 10 }, () => pool.run("wait", 60_000));
  pool[Symbol.dispose]();
  await new Promise((resolve) => setTimeout(resolve));
  for (const task of [pending[0], pending[9], pool.run("scale", 1)]) {
    assertEquals((await assertRejects(() => task)).name, "AbortError");
  }
});

Deno.test("a pool is as large as the machine unless told, and never empty", () => {
  assertEquals(start().size, navigator.hardwareConcurrency);
  for (const size of [0, 1.5, NaN]) assertThrows(() => start({ size }), RangeError);
});
