import { assertEquals, assertThrows } from "@std/assert";
import { parseCharacter } from "../../content.ts";
import { DatError } from "../../mod.ts";
import { checkGear } from "../../src/content/look/character.ts";
import { demo } from "../demo/worlds.js";
import { contentOf, weenie } from "./support.js";

Deno.test("a character is read as people type it", () => {
  for (const text of ["Islander Female", " female,ISLANDER ", "1 2"]) {
    assertEquals(parseCharacter(demo(), text), { heritage: 1, sex: 2 });
  }
  assertEquals(parseCharacter(demo(), "islander skinShade=0,25").skinShade, 0.25);
  assertEquals(parseCharacter(demo(), "islander hair_style = 2, EyeColour=1 skinShade=.5"), {
    ...{ heritage: 1, sex: 1 },
    ...{ hairStyle: 2, eyeColor: 1, skinShade: 0.5 },
  });
});

Deno.test("a choice that CharGen lacks is refused, with those that it has", () => {
  for (
    const [text, reason] of [
      ["Sho male", 'no "Sho male", but Islander Male, Islander Female'],
      ["", "but Islander Male"],
      ["islander female hairStyle=2", "hairStyle must be from 0 to 1, not 2"],
      ["islander nose=0.5", "nose must be from 0 to 1"],
      ["islander nose=big", 'nose must be a number, not "big"'],
      ["islander skinShade=2", "skinShade must be from 0 to 1"],
      ["islander ears=1", '"ears" is none of hairStyle'],
    ]
  ) assertThrows(() => parseCharacter(demo(), text), DatError, reason);
});

Deno.test("what cannot be worn or held is refused", () => {
  const gear = [{ weenie: contentOf(weenie(1, "Anvil", 1)).weenie(1) }];
  assertThrows(() => checkGear(demo(), gear), DatError, 'weenie 1 "Anvil" is neither clothing');
});
