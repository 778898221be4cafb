// The spell table, for a wiki: deno run -R examples/spells.ts DATDIR > spells.json
import { formatId, MagicSchool, openDats, SpellComponentTable, SpellTable } from "@acdat/acdat";

using dats = openDats(Deno.args[0]);
const { spells } = dats.get(SpellTable, SpellTable.firstId);
const { components } = dats.get(SpellComponentTable, SpellComponentTable.firstId);
const schools = new Map<number, string>(Object.entries(MagicSchool).map(([name, n]) => [n, name]));

const rows = Array.from(spells, ([id, spell]) => ({
  id,
  name: spell.name,
  description: spell.description,
  school: schools.get(spell.school) ?? spell.school,
  mana: spell.baseMana,
  icon: formatId(spell.icon),
  components: spell.components.map((key) => components.get(key)?.name ?? key),
}));
console.log(JSON.stringify(rows.sort((a, b) => a.id - b.id), null, 2));
