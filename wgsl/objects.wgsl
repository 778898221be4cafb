// A draw's instance is one pick of the dispatcher: a part's Instance and the group whose batch it draws.

struct Material {
  color: vec4f,
  layer: f32,
  luminosity: f32,
  isAdditive: f32,
  // The least alpha that is kept.
  cutout: f32,
  // Where its batch lies in the shared buffers.
  baseVertex: u32,
  endIndex: u32,
  // What is left of `color.a` on a part that has a look of its own.
  texelAlpha: f32,
  takesDetail: f32,
}

@group(1) @binding(0) var<storage> statics: array<Instance>;
@group(1) @binding(1) var<storage> animated: array<Instance>;
@group(1) @binding(2) var<storage> materials: array<Material>;
// Lists of lights, and the meaning of an instance's lighting: src/render/cell_lights.ts.
@group(1) @binding(3) var<storage> lights: array<vec4f>;
// The picks, then the clusters of merged calls: src/render/draw_calls.ts.
@group(1) @binding(4) var<storage> picks: array<vec2u>;
@group(1) @binding(5) var<storage> indices: array<u32>;
@group(1) @binding(6) var<storage> vertices: array<mat2x4f>;
@group(2) @binding(0) var page: texture_2d_array<f32>;
@group(2) @binding(1) var pageSampler: sampler;

const FACE_EYE = 2u;
const TURN_ABOUT_X = 3u;
const TURN_ABOUT_Y = 4u;
const SHELL = 1u;
const OBJECT_LIGHTS = 8u;
// The white light that the viewer carries indoors.
const LANTERN_FALLOFF = 10.0;
const LANTERN_INTENSITY = 2.25;
// A click goes through what is fainter than this.
const LEAST_PICKED_ALPHA = 0.1;
const LOWEST_CUTOUT = 100.0 / 255;
const NEAREST = 0.999;
const EDGE_COLOR = vec3f(0.2, 1, 0.9);
const EDGE_LIFT = 1.004;
const HIGHLIGHT = vec4f(1, 0.8, 0, 0.55);

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) tint: vec4f,
  @location(2) clearness: f32,
  @location(3) @interpolate(flat) layerAndCutout: vec2f,
  @location(4) @interpolate(flat) pick: u32,
  @location(5) @interpolate(flat) highlight: f32,
  // The tiling of a cell's detail texture; or negated, that of a building's; or 0 for neither.
  @location(6) @interpolate(flat) detail: f32,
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

fn unpackPair(packed: f32) -> vec2f {
  return vec2f(vec2u(u32(packed) / PAIR_STEPS, u32(packed) % PAIR_STEPS)) / f32(PAIR_STEPS - 1);
}

// What the client bakes into the walls of a cell. It wraps a little around to their far side.
fn onWall(toLight: vec3f, normal: vec3f, falloff: f32, intensity: f32) -> f32 {
  let distance = max(length(toLight), 1e-4);
  let facing = (0.5 * distance + dot(normal, toLight)) / 1.5;
  let spread = distance * max(1, distance * distance);
  return saturate(intensity * max(0, 1 - distance / (1.3 * falloff)) * max(0, facing) / spread);
}

fn onObject(toLight: vec3f, normal: vec3f, falloff: f32, intensity: f32) -> f32 {
  let squared = max(dot(toLight, toLight), 1e-4);
  return select(0, intensity * max(0, dot(normal, toLight)) / squared, sqrt(squared) < 1.5 * falloff);
}

fn indoorLight(lighting: u32, landblock: u32, position: vec3f, normal: vec3f) -> vec3f {
  let header = lights[lighting >> 1];
  let first = u32(header.y);
  let isWall = (lighting & SHELL) != 0;
  let count = u32(header.x);
  var sum = frame.indoorAmbient + onObject(-position, normal, LANTERN_FALLOFF, LANTERN_INTENSITY);
  for (var index = 0u; index < select(min(count, OBJECT_LIGHTS), count, isWall); index++) {
    let lamp = lights[first + 2 * index];
    let shine = lights[first + 2 * index + 1];
    let toLight = fromEye(landblock, lamp.xyz) - position;
    sum += shine.rgb * select(
      onObject(toLight, normal, lamp.w, shine.a),
      onWall(toLight, normal, lamp.w, shine.a),
      isWall,
    );
  }
  return sum;
}

fn isHighlighted(pick: u32) -> bool {
  let instance = pick & ((1u << MODE_SHIFT) - 1);
  return instance >= frame.highlighted.x && instance < frame.highlighted.y;
}

fn place(local: vec3f, normal: vec3f, uv: vec2f, pick: vec2u, pickIndex: u32) -> Varyings {
  let index = pick.x & (ANIMATED_INSTANCE - 1);
  var part: Instance;
  if ((pick.x & ANIMATED_INSTANCE) == 0) { part = statics[index]; } else { part = animated[index]; }
  let lighting = part.lighting;
  let isSky = lighting < 0;
  let landblock = u32(part.landblock);
  let origin = select(fromEye(landblock, part.origin), part.origin, isSky);
  let scale = max(vec3f(length(part.xAxis), length(part.yAxis), length(part.zAxis)), vec3f(1e-9));
  var axes = mat3x3f(part.xAxis / scale.x, part.yAxis / scale.y, part.zAxis / scale.z);
  let mode = pick.x >> MODE_SHIFT;
  if (mode >= FACE_EYE) {
    axes = turned(axes, mode, select(unitOrZero(origin), vec3f(0, 0, -1), frame.isOrthographic != 0));
  }

  let position = origin + axes * (local * scale);
  let material = materials[pick.y];
  let facing = unitOrZero(axes * (normal / scale));
  // The sky's lighting is as src/dispatch/sky_draws.ts describes.
  let isOverWorld = lighting <= -3;
  let diffuse = select(1, -lighting - select(1.0, 3.0, isOverWorld), isSky);
  let flags = u32(max(0, lighting));
  let isIndoors = flags > SHELL;
  var light = frame.objectAmbient + diffuse * sunlight(facing);
  if (isIndoors) { light = indoorLight(flags, landblock, position, facing); }
  let look = unpackPair(part.look);
  light += select(look.y, material.luminosity, material.luminosity > 0);
  // A part's look takes the place of its Surfaces' translucency.
  let hasLook = look.x > 0 || look.y > 0 || diffuse < 1;
  let alpha = select(material.color.a, material.texelAlpha * (1 - look.x), hasLook);
  var clip = frame.viewProjection * vec4f(position, 1);
  // At the greatest or the least depth, the sky's layers keep their order.
  if (isSky) { clip.z = select(0, NEAREST * clip.w, isOverWorld); }
  // A wholly translucent part is hidden, even if its blending takes no notice of alpha.
  if (look.x == 1) { clip = vec4f(0, 0, -1, 1); }
  let tiling = select(-frame.detailTiling.y, frame.detailTiling.z, isIndoors);
  return Varyings(
    clip,
    uv + unpackPair(part.scroll),
    vec4f(material.color.rgb * saturate(light), alpha),
    select(clearness(position), 1, isSky || material.isAdditive != 0),
    vec2f(material.layer, material.cutout),
    pickIndex,
    select(0, HIGHLIGHT.a, isHighlighted(pick.x) && material.isAdditive == 0),
    select(0, tiling, (flags & SHELL) != 0 && material.takesDetail != 0),
  );
}

// A merged call is instance 0. Any other is its pick plus one, and `corner` is an index.
@vertex
fn placed(@builtin(vertex_index) corner: u32, @builtin(instance_index) instance: u32) -> Varyings {
  var pickIndex = instance - 1;
  var index = corner;
  if (instance == 0) {
    let cluster = picks[corner / CLUSTER_INDICES];
    pickIndex = cluster.x;
    // Past the end of its batch, a cluster repeats one corner, which makes triangles with no area.
    let last = materials[picks[pickIndex].y].endIndex - 1;
    index = indices[min(cluster.y + corner % CLUSTER_INDICES, last)];
  }
  let pick = picks[pickIndex];
  let vertex = vertices[materials[pick.y].baseVertex + index];
  return place(vertex[0].xyz, vec3f(vertex[0].w, vertex[1].xy), vertex[1].zw, pick, pickIndex);
}

fn litTexel(in: Varyings) -> vec4f {
  return textureSample(page, pageSampler, in.uv, u32(in.layerAndCutout.x)) * in.tint;
}

fn fogged(in: Varyings, color: vec4f) -> vec4f {
  return vec4f(mix(mix(frame.fogColor, color.rgb, in.clearness), HIGHLIGHT.rgb, in.highlight), color.a);
}

fn shade(in: Varyings) -> vec4f {
  return fogged(in, litTexel(in));
}

@fragment
fn whole(in: Varyings) -> @location(0) vec4f {
  let color = litTexel(in);
  let uv = in.uv * abs(in.detail);
  let dx = dpdx(uv);
  let dy = dpdy(uv);
  var detail = vec4f(0);
  if (in.detail < 0) { detail = textureSampleGrad(buildingDetail, detailSampler, uv, 0, dx, dy); }
  if (in.detail > 0) { detail = textureSampleGrad(cellDetail, detailSampler, uv, 0, dx, dy); }
  return fogged(in, vec4f(saturate(color.rgb * (detail.rgb * in.tint.rgb + 1 - detail.a)), color.a));
}

// An entry point of its own, since a shader that may discard loses the early depth test.
@fragment
fn cutOut(in: Varyings) -> @location(0) vec4f {
  let color = shade(in);
  // Smaller mipmaps average alpha below the threshold, and far foliage would wither without this.
  let texel = in.uv * vec2f(textureDimensions(page));
  let level = clamp(log2(max(length(dpdx(texel)), length(dpdy(texel)))), 0, 3);
  if (color.a < max(LOWEST_CUTOUT, in.layerAndCutout.y / (1 + 0.3 * level))) { discard; }
  return color;
}

struct Edge {
  @location(0) color: vec4f,
  @builtin(frag_depth) depth: f32,
}

// Lines can have no depth bias, so this lifts them off their own triangles.
@fragment
fn edge(in: Varyings) -> Edge {
  return Edge(vec4f(mix(frame.fogColor, EDGE_COLOR, in.clearness), 1), in.position.z * EDGE_LIFT);
}

// For finding what is under the cursor: the colour is the number of the pick, plus one.
@fragment
fn identify(in: Varyings) -> @location(0) vec4f {
  if (shade(in).a < in.layerAndCutout.y) { discard; }
  return unpack4x8unorm(in.pick + 1);
}

@fragment
fn identifyBlended(in: Varyings) -> @location(0) vec4f {
  let color = shade(in);
  if (min(color.a, max(color.r, max(color.g, color.b))) < LEAST_PICKED_ALPHA) { discard; }
  return unpack4x8unorm(in.pick + 1);
}
