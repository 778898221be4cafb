import { assertEquals } from "@std/assert";
import { runScript } from "../support/cli.js";
import { expectedRecords, RECORDS } from "../support/fixtures.js";
import { needing } from "../support/test.js";

const test = await needing("run");

test("examples/spells.ts lists every spell", async () => {
  const { code, stdout, stderr } = await runScript("examples/spells.ts", [RECORDS]);
  assertEquals(code, 0, stderr);
  const { spells } = expectedRecords("portal").find(({ type }) => type === "SpellTable").value;
  assertEquals(
    JSON.parse(stdout).map(({ id, name, mana, components }) => [id, name, mana, components.length]),
    Object.entries(spells)
      .map((
        [id, { name, baseMana, components }],
      ) => [Number(id), name, baseMana, components.length])
      .sort(([a], [b]) => a - b),
  );
});
