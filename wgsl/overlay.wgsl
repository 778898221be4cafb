// Copies rectangles of images to the picture, pixel for pixel. An instance is one rectangle.

@group(0) @binding(0) var image: texture_2d<f32>;

struct Varyings {
  @builtin(position) position: vec4f,
  // From a pixel of the picture to its texel, then the keyed 0xRRGGBB or -1.
  @location(0) @interpolate(flat) shift_and_key: vec3i,
}

@vertex
fn vertex(
  @builtin(vertex_index) corner: u32,
  @location(0) edges: vec4f, // Left, top, right and bottom, in clip space.
  @location(1) shift_and_key: vec3i,
) -> Varyings {
  let position = select(edges.xy, edges.zw, vec2((corner & 1u) != 0u, (corner & 2u) != 0u));
  return Varyings(vec4(position, 0.0, 1.0), shift_and_key);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  let texel = textureLoad(image, vec2i(in.position.xy) + in.shift_and_key.xy, 0);
  let bytes = vec3i(round(texel.rgb * 255.0));
  let is_keyed = ((bytes.r << 16u) | (bytes.g << 8u) | bytes.b) == in.shift_and_key.z;
  return select(vec4(texel.rgb * texel.a, texel.a), vec4(0.0), is_keyed);
}
