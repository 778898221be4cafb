import { tolerate, type Warn, warnOnce } from "../base/errors.ts";
import { POSE_FLOATS } from "../kernels/layout.ts";
import { MotionTable } from "../records/animation.ts";
import { type AnimationHook, HookType } from "../records/hooks.ts";
import type { RecordSource } from "../records/record_type.ts";
import { Placement, Setup } from "../records/setup.ts";
import { type Frame, frameAt, isFiniteFrame } from "../space/frame.ts";
import { addAttachedEffects, type Attachment, withAttached } from "./attachments.ts";
import type { MotionChoice } from "./choice.ts";
import { type Clip, clipsOf, defaultAnimationId, linkOf, readClips } from "./clips.ts";
import { type Effects, readEffects } from "./effects.ts";
import { largest, reachOf, stepsOfEmitters, stepsOfScripts } from "./extent.ts";
import { changesParts, createsEmitter } from "./hooks.ts";
import { frameIn, packPoses } from "./poses.ts";
import { MAX_SETTLING_STEPS, stepsFor } from "./steps.ts";
import { endOfFirstPass, type Track, tracksOf } from "./tracks.ts";

/** What an object is asked to play. */
export interface PlayRequest extends MotionChoice<number> {
  /** An Animation or a MotionTable. By default, the Setup's own. */
  id?: number;
  /** The motion that it leaves, if any. The MotionTable's link from there plays first, once. */
  previous?: MotionChoice<number>;
}

/** All that makes an object change over time, as plain data that any number of animators can share. */
export interface Behaviour extends Effects {
  tracks: Track[];
  /** The script that starts with the object, or 0. */
  scriptId: number;
  /** The GfxObjs of the particles. Their degrade tables say what is drawn, and how it turns. */
  particleGfxObjIds: number[];
  /** False if only particles and lights change, so that the body can be drawn as a static. */
  changesParts: boolean;
  /** Whether it has a SetLight hook. */
  switchesLights: boolean;
  /**
   * A radius about the origin that holds every part's origin and every particle, whole, while the
   * object stays put. Multiply it by the placement's scale where that is above 1.
   */
  reach: number;
  /** The most that a Scale hook asks for, or 0. `reach` allows for it; the parts' meshes do not. */
  largestScale: number;
  /** The step by which each frame and each script has played once. */
  prelude: number;
  /** The step from which the effects loop. */
  settled: number;
}

/** Every hook that can be seen, of the animation and of the scripts. */
export function hooksOf(
  { tracks, scripts }: Pick<Behaviour, "tracks" | "scripts">,
): AnimationHook[] {
  return [
    ...tracks.flatMap(({ hooks }) => hooks.flat()),
    ...scripts.values().flatMap(({ hooks }) => hooks.map(({ hook }) => hook)),
  ];
}

function restOf(setup: Setup | undefined): Frame[] {
  if (!setup) return [frameAt(0, 0, 0)];
  const poses = setup.placementFrames;
  const frames = (poses.get(Placement.Resting) ?? poses.get(Placement.Default))?.frames ?? [];
  return setup.parts.map((_, part) =>
    frames[part] && isFiniteFrame(frames[part]) ? frames[part] : frameAt(0, 0, 0)
  );
}

function clipsFor(source: RecordSource, id: number, choice: PlayRequest, warn: Warn): Clip[] {
  const cycle = tolerate(warn, () => readClips(source, id, choice)) ?? [];
  if (!choice.previous || !MotionTable.owns(id) || cycle.length === 0) return cycle;
  const link = linkOf(source.get(MotionTable, id), choice.previous, choice);
  return [...tolerate(warn, () => clipsOf(source, link)) ?? [], ...cycle];
}

function leavesPose({ poses, partCount }: Track, pose: Float32Array): boolean {
  return poses.some((value, at) => value !== pose[at % (partCount * POSE_FLOATS)]);
}

/** The track that loops, if that is all that changes its parts. */
export function onlyTrackOf(behaviour: Behaviour): Track | undefined {
  const { tracks } = behaviour;
  return tracks.length === 1 && !hooksOf(behaviour).some(changesParts) ? tracks[0] : undefined;
}

/** If all that it does to its parts is to hold them in one pose, as a shut door does: that pose. */
export function stillPoseOf(behaviour: Behaviour): Frame[] | undefined {
  const track = onlyTrackOf(behaviour);
  if (!track || leavesPose(track, track.poses)) return undefined;
  return Array.from({ length: track.partCount }, (_, part) => frameIn(track.poses, part));
}

function* distancesOf(poses: Float32Array): Generator<number> {
  for (let at = 0; at < poses.length; at += POSE_FLOATS) {
    yield Math.hypot(poses[at], poses[at + 1], poses[at + 2]);
  }
}

/**
 * Reads how a Setup or GfxObj moves, or gives `null` if nothing about it would ever change. With an
 * `animation` of `null` the parts hold still, though the default script runs. Records that are
 * missing or bad go to `warn`, and cost only what they would have added.
 */
export function readBehaviour(
  source: RecordSource,
  sourceId: number,
  warn: Warn,
  animation: PlayRequest | null = {},
  attachments: readonly Attachment[] = [],
): Behaviour | null {
  warn = warnOnce(warn);
  const setup = Setup.owns(sourceId)
    ? tolerate(warn, () => source.get(Setup, sourceId))
    : undefined;
  const animationId = animation && (animation.id ?? (setup && defaultAnimationId(setup)));
  const ownScriptId = setup?.defaultScript ?? 0;
  if (!animationId && !ownScriptId && !attachments.some(({ scriptId }) => scriptId)) return null;

  const ownRest = restOf(setup), restFrames = withAttached(ownRest, attachments);
  const rest = packPoses(restFrames);
  const clips = animationId ? clipsFor(source, animationId, animation!, warn) : [];
  const carrying = (clip: Clip): Clip => ({
    ...clip,
    poses: clip.poses.map((frames) =>
      withAttached(ownRest.map((frame, part) => frames[part] ?? frame), attachments)
    ),
  });
  const tracks = tracksOf(attachments.length > 0 ? clips.map(carrying) : clips, restFrames, warn);
  const frameHooks = tracks.flatMap(({ hooks }) => hooks.flat());
  const effects = readEffects(source, ownScriptId, frameHooks, warn);
  const own = { ...effects, scriptId: ownScriptId, partCount: ownRest.length };
  const scriptId = addAttachedEffects(source, own, attachments, warn);
  const hooks = hooksOf({ tracks, ...effects });

  const moves = tracks.some((track) => leavesPose(track, rest)) || hooks.some(changesParts);
  const switchesLights = hooks.some(({ hookType }) => hookType === HookType.SetLight);
  if (!moves && !switchesLights && effects.emitters.size === 0) return null;

  const largestScale = largest(
    hooks.map((hook) => hook.hookType === HookType.Scale ? Math.abs(hook.end) : 0),
  );
  const partReach = largest(
    [rest, ...tracks.map(({ poses }) => poses)].map((poses) => largest(distancesOf(poses))),
  );
  const particleReach = largest(
    hooks.filter(createsEmitter).map(({ emitterInfoId, offset }) => {
      const info = effects.emitters.get(emitterInfoId);
      return info ? reachOf(info, offset.origin) : 0;
    }),
  );
  const prelude = endOfFirstPass(tracks) + stepsOfScripts(effects);
  const ramps = largest(frameHooks.map((hook) => "time" in hook ? stepsFor(hook.time) : 0));
  return {
    ...effects,
    tracks,
    scriptId,
    particleGfxObjIds: [...new Set(effects.emitters.values().map((info) => info.hwGfxObjId))],
    changesParts: moves,
    switchesLights,
    reach: partReach * Math.max(1, largestScale) + particleReach,
    largestScale,
    prelude: Math.min(MAX_SETTLING_STEPS - 1, prelude),
    settled: Math.min(MAX_SETTLING_STEPS, 2 * prelude + ramps + stepsOfEmitters(effects) + 1),
  };
}
