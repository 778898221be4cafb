import { assertEquals } from "@std/assert";
import * as records from "../../records.ts";
import { repoPath } from "../support/fixtures.js";
import { needing } from "../support/test.js";

const test = await needing("run");

Deno.test("every record type is exported under its name", () => {
  assertEquals(records.RECORD_TYPES.filter((type) => records[type.name] !== type), []);
});

test("the records entry point loads nothing above the dats", async () => {
  const { stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["info", "--json", "records.ts"],
    cwd: repoPath(""),
  }).output();
  const folders = JSON.parse(new TextDecoder().decode(stdout)).modules
    .flatMap(({ specifier }) => /\/src\/(\w+)\/\w+\.ts$/.exec(specifier)?.[1] ?? []);
  assertEquals(
    new Set(folders),
    new Set(["base", "binary", "dat", "platform", "records", "space"]),
  );
});
