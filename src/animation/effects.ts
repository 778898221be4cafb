/**
 * Reads the scripts and emitters that hooks lead to.
 *
 * @module
 */
import { DatError, tolerate, type Warn } from "../base/errors.ts";
import { isFiniteThroughout } from "../base/math.ts";
import { readPartShape } from "../mesh/model.ts";
import { ParticleEmitter, ParticleType, PhysicsScript } from "../records/effects.ts";
import { GfxObj, GfxObjDegradeInfo } from "../records/gfx_obj.ts";
import { type AnimationHook, HookType } from "../records/hooks.ts";
import type { RecordSource } from "../records/record_type.ts";
import { createsEmitter, isVisible } from "./hooks.ts";
import { ANIMATOR_LIMITS, stepsFor } from "./steps.ts";

/** A PhysicsScript, in steps from its start. */
export interface Script {
  /** Those that can be seen, in order. */
  hooks: { step: number; hook: AnimationHook }[];
  /** The step of its last hook, which may be a sound. The object's next script waits for that. */
  length: number;
}

/** An emitter whose numbers have been checked. */
export interface EmitterInfo extends ParticleEmitter {
  /** How far a particle's vertices lie from its origin, at a scale of 1. */
  particleRadius: number;
  /** From farther than this, in metres, the whole emitter is hidden. */
  drawDistance: number;
}

/** For a particle without a degrade table. */
const USUAL_DRAW_DISTANCE = 100;

export interface Effects {
  scripts: Map<number, Script>;
  emitters: Map<number, EmitterInfo>;
}

function readScript(source: RecordSource, id: number, warn: Warn): Script {
  const where = { type: PhysicsScript.name, id };
  const entries = source.get(PhysicsScript, id).scriptData
    .filter(({ startTime }) => {
      if (Number.isFinite(startTime)) return true;
      warn(new DatError("corrupt", "the time of a hook is not a number", where));
      return false;
    })
    .sort((a, b) => a.startTime - b.startTime)
    .map(({ startTime, hook }) => ({ step: stepsFor(startTime), hook }));
  const hooks = entries.filter(({ hook }) => isVisible(hook, where, warn));
  return { hooks, length: entries.at(-1)?.step ?? 0 };
}

/** The reach of the level before the empty last one, without the 50 m that a level is given. */
function drawDistanceOf(source: RecordSource, gfxObjId: number): number {
  const { didDegrade } = source.get(GfxObj, gfxObjId);
  // A bad table has been reported with the particle's levels.
  const table = didDegrade && tolerate(() => {}, () => source.get(GfxObjDegradeInfo, didDegrade));
  const degrades = table ? table.degrades : [];
  return (degrades.at(-2) ?? degrades[0])?.maxDist ?? USUAL_DRAW_DISTANCE;
}

function radiusOf(source: RecordSource, gfxObjId: number): number {
  const { origin } = source.get(GfxObj, gfxObjId).vertexArray.vertices;
  let radius = 0;
  for (let at = 0; at < origin.length; at += 3) {
    radius = Math.max(radius, Math.hypot(origin[at], origin[at + 1], origin[at + 2]) || 0);
  }
  return radius;
}

function readEmitter(source: RecordSource, id: number, warn: Warn): EmitterInfo | undefined {
  const where = { type: ParticleEmitter.name, id };
  const emitter = source.get(ParticleEmitter, id);
  const { particleType, hwGfxObjId } = emitter;
  if (!isFiniteThroughout(emitter)) {
    throw new DatError("corrupt", "it has a value that is not a number", where);
  }
  if (particleType < ParticleType.Still || particleType > ParticleType.GlobalVelocity) {
    throw new DatError("unsupported", `there is no particle type ${particleType}`, where);
  }
  const maxParticles = Math.min(emitter.maxParticles, ANIMATOR_LIMITS.particles);
  if (maxParticles < emitter.maxParticles) {
    const reason = `only ${maxParticles} of its ${emitter.maxParticles} particles are shown`;
    warn(new DatError("limit", reason, where));
  }
  if (hwGfxObjId === 0 || maxParticles <= 0) return undefined;
  const radii = readPartShape(source, hwGfxObjId, warn).levels
    .flatMap(({ gfxObjId }) => tolerate(warn, () => radiusOf(source, gfxObjId)) ?? []);
  if (radii.length === 0) return undefined;
  const drawDistance = drawDistanceOf(source, hwGfxObjId);
  return { ...emitter, maxParticles, particleRadius: Math.max(...radii), drawDistance };
}

/** Calling itself is how a script loops. To do so with no delay is a mistake in the data. */
function reportRunaways(scripts: Map<number, Script>, warn: Warn): void {
  const isOpen = new Map<number, boolean>();
  const visit = (id: number): void => {
    if (isOpen.get(id)) {
      const reason = "it calls itself with no delay, so it runs at every step";
      warn(new DatError("corrupt", reason, { type: PhysicsScript.name, id }));
    }
    if (isOpen.has(id)) return;
    isOpen.set(id, true);
    const script = scripts.get(id);
    for (const { hook } of script?.length === 0 ? script.hooks : []) {
      if (hook.hookType === HookType.CallPES && hook.pause <= 0) visit(hook.pes);
    }
    isOpen.set(id, false);
  };
  for (const id of scripts.keys()) visit(id);
}

/** All that a script (or 0) and some hooks can start. What is missing or bad goes to `warn`. */
export function readEffects(
  source: RecordSource,
  scriptId: number,
  hooks: readonly AnimationHook[],
  warn: Warn,
): Effects {
  const { scripts, emitters }: Effects = { scripts: new Map(), emitters: new Map() };
  const [scriptIds, emitterIds] = [new Set([scriptId]), new Set<number>()];
  const follow = (hook: AnimationHook): void => {
    if (hook.hookType === HookType.CallPES) scriptIds.add(hook.pes);
    else if (createsEmitter(hook)) emitterIds.add(hook.emitterInfoId);
  };
  hooks.forEach(follow);
  for (const id of scriptIds) {
    if (id === 0) continue;
    if (scripts.size === ANIMATOR_LIMITS.knownScripts) {
      const reason = `it is past the limit of ${scripts.size} scripts for one object`;
      warn(new DatError("limit", reason, { type: PhysicsScript.name, id }));
      break;
    }
    const script = tolerate(warn, () => readScript(source, id, warn));
    if (script) scripts.set(id, script);
    script?.hooks.forEach(({ hook }) => follow(hook));
  }
  for (const id of emitterIds) {
    const emitter = id && tolerate(warn, () => readEmitter(source, id, warn));
    if (emitter) emitters.set(id, emitter);
  }
  reportRunaways(scripts, warn);
  return { scripts, emitters };
}
