// The style sheet is TypeScript, so that it ships wherever the modules do.

import { BASE } from "./base.ts";
import { RECORDS } from "./records.ts";
import { SHELL } from "./shell.ts";
import { WORLD } from "./world.ts";

export const STYLE: string = [BASE, SHELL, RECORDS, WORLD].join("");
