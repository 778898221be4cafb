// One instance is one pick of the dispatcher: a part's matrix and the group whose batch it draws.

struct Material {
  color: vec4f,
  layer: f32,
  luminosity: f32,
  isAdditive: f32,
  // The least alpha that is kept.
  cutout: f32,
}

// The last number of each matrix is its landblock.
@group(1) @binding(0) var<storage> statics: array<mat4x4f>;
@group(1) @binding(1) var<storage> animated: array<mat4x4f>;
@group(1) @binding(2) var<storage> materials: array<Material>;
@group(2) @binding(0) var page: texture_2d_array<f32>;
@group(2) @binding(1) var pageSampler: sampler;

const ANIMATED_INSTANCE = 0x08000000u;
const MODE_SHIFT = 28u;
const FACE_EYE = 2u;
const TURN_ABOUT_X = 3u;
const TURN_ABOUT_Y = 4u;

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) tint: vec4f,
  @location(2) clearness: f32,
  @location(3) @interpolate(flat) layerAndCutout: vec2f,
}

// The part of `away` that is square to `axis`, or `posed` when looking straight along the axis.
fn squareTo(axis: vec3f, away: vec3f, posed: vec3f) -> vec3f {
  let rest = away - axis * dot(away, axis);
  return select(posed, unitOrZero(rest), dot(rest, rest) > 1e-8);
}

// A billboard's axes. `away` points from the eye to the part.
fn turned(axes: mat3x3f, mode: u32, away: vec3f) -> mat3x3f {
  if (mode == FACE_EYE) {
    let right = cross(squareTo(vec3f(0, 0, 1), away, vec3f(0, 1, 0)), vec3f(0, 0, 1));
    return mat3x3f(right, away, cross(right, away));
  }
  if (mode == TURN_ABOUT_X) {
    let z = squareTo(axes[0], away, axes[2]);
    return mat3x3f(axes[0], cross(z, axes[0]), z);
  }
  if (mode == TURN_ABOUT_Y) {
    let x = squareTo(axes[1], away, axes[0]);
    return mat3x3f(x, axes[1], cross(x, axes[1]));
  }
  let y = squareTo(axes[2], away, axes[1]);
  return mat3x3f(cross(y, axes[2]), y, axes[2]);
}

@vertex
fn vertex(
  @location(0) local: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(3) pick: vec2u,
) -> Varyings {
  let index = pick.x & (ANIMATED_INSTANCE - 1);
  var matrix: mat4x4f;
  if ((pick.x & ANIMATED_INSTANCE) == 0) { matrix = statics[index]; } else { matrix = animated[index]; }
  let origin = fromEye(u32(matrix[3].w), matrix[3].xyz);
  let scale = max(vec3f(length(matrix[0].xyz), length(matrix[1].xyz), length(matrix[2].xyz)), vec3f(1e-9));
  var axes = mat3x3f(matrix[0].xyz / scale.x, matrix[1].xyz / scale.y, matrix[2].xyz / scale.z);
  let mode = pick.x >> MODE_SHIFT;
  if (mode >= FACE_EYE) {
    axes = turned(axes, mode, select(unitOrZero(origin), vec3f(0, 0, -1), frame.isOrthographic != 0));
  }

  let position = origin + axes * (local * scale);
  let material = materials[pick.y];
  let light = frame.objectAmbient + sunlight(unitOrZero(axes * (normal / scale))) + material.luminosity;
  return Varyings(
    frame.viewProjection * vec4f(position, 1),
    uv,
    material.color * vec4f(saturate(light), 1),
    select(clearness(position), 1, material.isAdditive != 0),
    vec2f(material.layer, material.cutout),
  );
}

fn shade(in: Varyings) -> vec4f {
  let color = textureSample(page, pageSampler, in.uv, u32(in.layerAndCutout.x)) * in.tint;
  return vec4f(mix(frame.fogColor, color.rgb, in.clearness), color.a);
}

@fragment
fn whole(in: Varyings) -> @location(0) vec4f {
  return shade(in);
}

// An entry point of its own, since a shader that may discard loses the early depth test.
@fragment
fn cutOut(in: Varyings) -> @location(0) vec4f {
  let color = shade(in);
  // Smaller mipmaps average alpha below the threshold, and far foliage would wither without this.
  let texel = in.uv * vec2f(textureDimensions(page));
  let level = clamp(log2(max(length(dpdx(texel)), length(dpdy(texel)))), 0, 3);
  if (color.a * (1 + 0.3 * level) < in.layerAndCutout.y) { discard; }
  return color;
}
