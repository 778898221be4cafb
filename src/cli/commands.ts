import type { Command } from "commander";
import { demo } from "./commands/demo.ts";
import { landblock } from "./commands/landblock.ts";
import { view } from "./commands/view.ts";
import { bake } from "./commands/bake.ts";
import { cat } from "./commands/cat.ts";
import { compose } from "./commands/compose.ts";
import { content } from "./commands/content.ts";
import { diff } from "./commands/diff.ts";
import { dump } from "./commands/dump.ts";
import { exportGlb } from "./commands/export.ts";
import { explorer } from "./commands/explorer.ts";
import { extract } from "./commands/extract.ts";
import { find } from "./commands/find.ts";
import { edit } from "./commands/edit.ts";
import { importCommand } from "./commands/import.ts";
import { lint } from "./commands/lint.ts";
import { info } from "./commands/info.ts";
import { ls } from "./commands/ls.ts";
import { map } from "./commands/map.ts";
import { patch } from "./commands/patch.ts";
import { refs } from "./commands/refs.ts";
import { verify } from "./commands/verify.ts";

/** Every command, in the order of `--help`. Each imports its heavy modules only when it runs. */
export const COMMANDS: readonly (() => Command)[] = [
  view,
  info,
  ls,
  cat,
  dump,
  verify,
  extract,
  exportGlb,
  map,
  find,
  refs,
  diff,
  importCommand,
  edit,
  lint,
  patch,
  bake,
  landblock,
  content,
  compose,
  demo,
  explorer,
];
