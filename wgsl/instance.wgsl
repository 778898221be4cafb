// What classification writes for each part, and the vertex shader reads. `deno task build` gives
// the TypeScript and the AssemblyScript these constants and offsets.

struct Instance {
  // The axes and the origin take the part into its landblock's space.
  xAxis: vec3f,
  // As src/render/cell_lights.ts and, for the sky, src/dispatch/sky_draws.ts describe.
  lighting: f32,
  yAxis: vec3f,
  // Translucency and luminosity, as a pair.
  look: f32,
  zAxis: vec3f,
  // What to add to u and v, as a pair.
  scroll: f32,
  origin: vec3f,
  landblock: f32,
}

// A pair is PAIR_STEPS * first + second, with each number out of PAIR_STEPS - 1.
const PAIR_STEPS = 4096u;
// Set in the word that names an instance if that is one of this frame's animated instances.
const ANIMATED_INSTANCE = 0x08000000u;
// Where a level's mode lies in that word.
const MODE_SHIFT = 28u;
// The indices in one cluster of a merged call.
const CLUSTER_INDICES = 24u;
