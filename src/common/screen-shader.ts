/** A vertex shader that covers the target with one triangle, and a fragment shader whose `body` sees `uv` and `position`. */
export function screenShader(body: string): string {
  return `
struct Corner { @builtin(position) position: vec4f, @location(0) uv: vec2f }

@vertex
fn screen_corner(@builtin(vertex_index) index: u32) -> Corner {
  let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
  return Corner(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@fragment
fn screen_color(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
  ${body.trim()}
}`;
}
