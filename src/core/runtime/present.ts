import { d } from 'typegpu';
import { Pass, type Slot } from '../../gpu/pass.ts';
import { renderPipeline } from '../../gpu/pipeline.ts';
import { link } from '../../gpu/shader.ts';

/**
 * The pass that stretches the output over a target. Both hold sRGB with premultiplied alpha, as a
 * canvas does; `straight` divides the alpha out again, as ImageData wants.
 */
export function presentPass(
  device: GPUDevice,
  output: Slot<GPUTextureView>,
  format: GPUTextureFormat,
  alpha: 'premultiplied' | 'straight',
): Pass<GPURenderPipeline> {
  const shader = link({
    name: 'present',
    bindings: { picture: { texture: d.texture2d(d.f32) }, smoothly: { sampler: 'filtering' } },
    code: `
struct Corner { @builtin(position) position: vec4f, @location(0) uv: vec2f }

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
  let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
  return Corner(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@fragment
fn shade(at: Corner) -> @location(0) vec4f {
  let color = saturate(textureSampleLevel($.picture, $.smoothly, at.uv, 0.0));
  // Browsers disagree on how to show a colour brighter than its alpha.
  let rgb = min(color.rgb, vec3f(color.a));
  return vec4f(${alpha === 'straight' ? 'rgb / max(color.a, 1e-6)' : 'rgb'}, color.a);
}`,
  });
  const sampler = { current: device.createSampler({ magFilter: 'linear', minFilter: 'linear' }) };
  return new Pass(
    shader.bindings,
    ({ key }) => (key === 'picture' ? output : sampler),
    renderPipeline(device, shader, format),
  );
}
