// What every pass knows of the frame. Positions are relative to the eye, because 32-bit floats
// cannot place a vertex finely enough across 49 km. Colours are stored values, never linear light.

struct Frame {
  viewProjection: mat4x4f,
  // The eye, from the corner of its landblock.
  eye: vec3f,
  isOrthographic: f32,
  sun: vec3f,
  eyeBlockX: f32,
  sunColor: vec3f,
  eyeBlockY: f32,
  groundAmbient: vec3f,
  fogFar: f32,
  objectAmbient: vec3f,
  // 1 over the depth of the fog, or 0 for none.
  fogDensity: f32,
  fogColor: vec3f,
  indoorAmbient: vec3f,
  // The first instance of the picked entity, and the one after its last.
  highlighted: vec2u,
  // How often the detail textures of the ground, buildings and cells repeat. 0 switches one off.
  detailTiling: vec3f,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var detailSampler: sampler;
@group(0) @binding(2) var groundDetail: texture_2d_array<f32>;
@group(0) @binding(3) var buildingDetail: texture_2d_array<f32>;
@group(0) @binding(4) var cellDetail: texture_2d_array<f32>;

const BLOCK_SIZE = 192.0;

// Whole metres are summed first, exactly, so that neighbouring landblocks meet without cracks.
fn fromEye(landblock: u32, local: vec3f) -> vec3f {
  let blocks = vec2f(f32(landblock >> 8) - frame.eyeBlockX, f32(landblock & 255) - frame.eyeBlockY);
  return (vec3f(blocks * BLOCK_SIZE, 0) + local) - frame.eye;
}

fn unitOrZero(vector: vec3f) -> vec3f {
  return vector * inverseSqrt(max(dot(vector, vector), 1e-20));
}

fn sunlight(normal: vec3f) -> vec3f {
  return frame.sunColor * max(0, dot(normal, frame.sun));
}

// 1 where nothing is hidden, 0 where there is only fog.
// It must not branch on the uniform: Mesa 22's software driver then leaks 270 kB in every frame.
fn clearness(position: vec3f) -> f32 {
  return select(saturate((frame.fogFar - length(position)) * frame.fogDensity), 1, frame.fogDensity == 0);
}
