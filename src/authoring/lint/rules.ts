/**
 * How bad a finding is. A `crash` can stop the client or the server, an `error` shows in the game,
 * and a `warning` may be meant.
 */
export type Severity = "crash" | "error" | "warning";

type Rule = [severity: Severity, effect: string, mend: string];

/** What the client and ACE need of a record, beyond its parsing. */
export const RULES = {
  unreadable: ["crash", "the game cannot load it", "replace it"],
  compressed: ["crash", "ACE cannot read it", "store it uncompressed"],
  "iteration-runs": ["crash", "clients are turned away", "patch with --iteration next"],
  unstamped: ["error", "a server never sends it", "patch the original dats with --iteration next"],
  "unsent-deletion": ["warning", "clients that a server patches keep it", "overwrite it instead"],
  unsendable: ["crash", "ACE throws when it patches a client", "leave its iteration as it was"],
  "id-range": ["error", "the client does not load it", "give it an id in its type's range"],
  "own-id": ["error", "it is misplaced", "make the two ids the same"],
  "missing-record": ["error", "that is not drawn or played", "add that record, or name another"],
  "missing-cell": ["crash", "ACE throws, or loading hangs", "add that record, or name another"],
  frame: ["error", "the client refuses it", "give it finite numbers and a unit quaternion"],
  keys: [
    "error",
    "the client and ACE read it differently",
    "number them from 0, up to 32,767 of them",
  ],
  "index-range": ["crash", "ACE throws", "name one that exists"],
  "surface-slot": ["crash", "the client crashes", "add the surface, or use a slot that exists"],
  polygon: ["error", "it is drawn or collides wrongly", "make it flat and convex, with an area"],
  "drawing-sphere": ["error", "it vanishes while in view", "import the model again"],
  "physics-nodes": ["crash", "ACE throws", "import the model again with --collision"],
  "physics-tree": ["error", "walls give way", "import the model again with --collision"],
  "degrade-level": [
    "error",
    "the edit never shows",
    "clear flag 0x8, or make it the table's first level",
  ],
  "shell-portals": [
    "crash",
    "doorways are blank, or the client reads astray",
    "copy a building of that model with `edit place`",
  ],
  placement: ["error", "it has no pose", "give it placement 0"],
  "image-size": ["error", "the client refuses it", "store it from a PNG"],
  "texture-size": ["warning", "it fails on some graphics cards", "use powers of two up to 2048"],
  "fixed-image": ["crash", "the client crashes", "keep its format and size"],
  "indexed-image": [
    "warning",
    "dyes fail, or holes appear",
    "keep the original's format, palette and indices",
  ],
  "texture-list": ["error", "there is no texture", "list one image, or two"],
  "highres-only": ["warning", "most players never see it", "change the portal dat's image too"],
  crack: ["error", "the ground has a crack", "change heights with `edit`, which writes both sides"],
  "objects-unread": ["error", "its objects vanish", "set the LandBlock's hasObjects"],
  "objects-missing": ["crash", "loading hangs", "clear hasObjects, or add the LandBlockInfo"],
  "way-back": ["crash", "the client can crash", "set otherPortalId to the portal that leads back"],
  "cell-portals": [
    "crash",
    "doorways are black, and ACE can throw",
    "list one portal for each of the shape's, in order",
  ],
  "unseen-neighbour": ["error", "it cannot be entered", "add it to visibleCells"],
  "visible-cells": ["crash", "ACE throws", "list each cell once, and none below 0x100"],
  "outside-block": ["error", "it is dropped", "move it with `edit move`"],
  "two-buildings": [
    "error",
    "the client keeps the first, and ACE the last",
    "move one to another 24 m cell",
  ],
  "weenie-record": ["error", "it is not drawn or played", "add that record, or change the weenie"],
  "instance-cell": ["error", "it is not spawned", "move it in the server's database"],
  "instance-buried": [
    "error",
    "players cannot see or reach it",
    "move it in the server's database",
  ],
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;

/** Says that a record breaks a rule, and how. */
export type Report = (rule: RuleName, problem: string) => void;
