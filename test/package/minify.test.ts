import { expect, test } from 'vitest';
import { minifyWgsl } from '../../src/hosts/vite/wgsl/minify.ts';
import { device } from '../support/gpu.ts';

/** `out` starts as 1, 2, 3 and so on. The uniform's words are 0.5, 1.5, 2.5 and so on. */
const shaderOf = (body: string, declarations = '') => `
  struct Given { a: f32, b: f32, c: vec3f, d: f32, e: vec2f, f: f32 }
  @group(0) @binding(0) var<storage, read_write> out: array<f32, 8>;
  @group(0) @binding(1) var<uniform> given: Given;
  ${declarations}
  @compute @workgroup_size(1) fn main() { ${body} }`;

async function run(code: string) {
  const { STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const [out, given, read] = [STORAGE | COPY_SRC, UNIFORM, MAP_READ].map((usage) =>
    device.createBuffer({ size: 48, usage: usage | COPY_DST }),
  );
  device.queue.writeBuffer(
    out,
    0,
    new Float32Array(12).map((_, at) => at + 1),
  );
  device.queue.writeBuffer(
    given,
    0,
    new Float32Array(12).map((_, at) => at + 0.5),
  );
  const types = ['storage', 'uniform', 'uniform'];
  const layout = device.createBindGroupLayout({
    entries: types.map((type, binding) => ({ binding, visibility: GPUShaderStage.COMPUTE, buffer: { type } })),
  });
  const pipeline = await device.createComputePipelineAsync({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ code }) },
  });
  const commands = device.createCommandEncoder();
  const pass = commands.beginComputePass();
  const entries = [out, given, given].map((buffer, binding) => ({ binding, resource: { buffer } }));
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
  pass.dispatchWorkgroups(1);
  pass.end();
  commands.copyBufferToBuffer(out, 0, read, 0, 32);
  device.queue.submit([commands.finish()]);
  await read.mapAsync(GPUMapMode.READ);
  return [...new Float32Array(read.getMappedRange(0, 32))];
}

test.each([
  ['a read before a write', 'let a = out[0]; out[0] = 9; out[1] = a;'],
  ['a read before a write in a branch', 'var v = given.a; let a = v * 3; if given.b > 0 { v = 7; out[0] = a; }'],
  ['a read before a loop that writes', 'var v = 1.0; let a = v; for (var i = 0; i < 3; i++) { v += a; } out[0] = v;'],
  ['an index that changes', 'var i = 0; let a = given.c[i]; i++; out[0] = a; out[1] = f32(i);'],
  [
    'a write to one member, and to the whole',
    'var p = Pair(1, 2); let a = p.one; let b = p.two; p.two = 5; out[0] = a + b; let c = p.one; p = Pair(7, 8); out[1] = c;',
    'struct Pair { one: f32, two: f32 }',
  ],
  ['a write through a pointer', 'var v = 1.0; let p = &v; let a = v; let b = *p; *p = 5; out[0] = a + b; out[1] = v;'],
  [
    'a write by a function',
    'var v = vec2f(1); let a = v.x; let b = out[0]; let c = seen(); out[1] = bump(&v) + a + b + c; let unused = bump(&v); out[2] = v.x;',
    `var<private> calls = 0.0; fn seen() -> f32 { return calls; }
     fn bump(v: ptr<function, vec2f>) -> f32 { let a = (*v).x; (*v).x += 1; calls += 1; out[0] *= 2; return a; }`,
  ],
  [
    'an argument with an effect, for an unused parameter',
    'out[1] = first(given.a, next()); if given.a > 9 && first(next(), 0) > 0 { out[2] = 0; }',
    'fn next() -> f32 { out[0] += 1; return out[0]; } fn first(a: f32, b: f32) -> f32 { return a; }',
  ],
  [
    'constants, which are rounded to f32 at each step',
    'let a = 16777216.0; let b = 0.1; out[0] = (a + 1.0) - a; out[1] = b * 3.0 - 0.3; out[2] = half(1) + 1 / 2; let c = vec2(16777216.0); out[3] = ((c + 1.0) - c).x;',
    'fn half(a: f32) -> f32 { return a / 2; }',
  ],
  [
    'constants that the compiler would refuse',
    'let big = 3e38f; let zero = 0; let far = 9; let wide = 40u; let low = 2.0; if given.a > 9 { out[far] = big * big + f32(i32(given.a) / zero) + f32(u32(given.b) << wide) + clamp(given.a, low, 1.0); }',
  ],
  ['a signed zero', 'let z = -0.0f; out[0] = z; out[1] = given.a * z + 0.0; out[2] = min(-0.0, given.a);'],
  [
    'whole numbers',
    'let n = u32(given.d); let m = -7i; out[0] = f32(n - 8u); out[1] = f32(m / 2); out[2] = f32((1u << n) & 0xffu); out[3] = f32(0x1f); out[4] = f32(u32(2.9f)); out[5] = f32(select(1u, 4294967295u, n > 0u));',
  ],
  [
    'operators that need brackets',
    `let a = given.a; let b = given.b; let n = u32(given.d); let s = a - b; let t = a < b; let u = b > a; let w = n >> 1u; let k = n | 8u;
     out[0] = a - s; out[1] = a / (b * b) - -a; out[2] = f32(all(vec2(t, u))); out[3] = f32(n < w); out[4] = f32((k & 12u) + 1u);
     out[5] = f32((a > 9 && b > 9) || a < b); out[6] = (-given.c).y; let p = &out[7]; out[7] = a / *p;`,
  ],
  [
    'names that hide others',
    'let step = step(0.5, given.a); let x = total; { let total = x + step; let x = total * total; out[0] = x + x; } for (var x = 0; x < 2; x++) { let y = f32(x); let x = y + total; out[1] += x * x; } out[2] = length(x) + modf(x).fract;',
    'var<private> total = 0.3f; fn length(a: f32) -> f32 { let fract = a * 2; return fract * fract; }',
  ],
  [
    'every statement',
    `var i = 0; loop { let twice = i * 2; if i == 1 { continue; } else if i > 9 { break; } else { out[0] += f32(i); } continuing { i++; break if twice > 4; } }
     while i > 0 { i -= 2; } switch i { case 1, 2: { out[1] = 0; } case 0, default { out[2] = 0; } } _ = given.a; const k = 2; const_assert k > 1; /* a /* b */ c */ var list: array<vec2<f32>, k>= array(Two(1), Two(2)); out[3] = list[i + 1].x; // d
    `,
    'alias Two = vec2<f32>; override gain: f32 = 2;',
  ],
  [
    'structs that are made for a call',
    'out[0] = one(In(given.a, 2)) + one(In(3, given.b)); let whole = Other(given.a, 4); out[1] = other(whole) + other(whole);',
    `struct In { a: f32, b: f32 } struct Other { a: f32, b: f32 }
     fn one(input: In) -> f32 { let c = input.a * input.b; return c * c; } fn other(input: Other) -> f32 { let c = input.a / input.b; return c * c; }`,
  ],
  ['some members of a uniform', 'let all = given; out[0] = all.d; out[1] = given.f;'],
  [
    'a call whose result is ignored',
    'twice(given.a); if given.b > 0 { twice(twice(given.b)); } out[0] = twice(given.d);',
    'fn twice(a: f32) -> f32 { return a * 2; }',
  ],
  [
    'a constant that has bits shifted out',
    'out[0] = f32(stir(123456789u)); let one = 1; out[1] = f32(one << 31u); let seed = 0xdeadbeefu; out[2] = f32(seed << 13u);',
    'fn stir(a: u32) -> u32 { return (a << 13u) ^ a; }',
  ],
  [
    'a second constant in an operation that has one',
    `let one = 1.0; let at = 30u; let power = 200;
     out[0] = f32(extractBits(u32(given.d), at, 8u)); if given.a > 9 { out[1] = one / 0.0; out[2] = ldexp(1.0, power); }`,
  ],
  [
    'a constant that takes away one risk and brings another',
    'let n = 0; if given.a > 9 { if n > 0 { out[0] = 1; } out[i32(given.b)] = f32(i32(given.a) / n); }',
  ],
  [
    'the rarer built-in functions of constants',
    `let angle = 33.0; out[0] = sin(radians(angle)); let big = 3e38; let wide = 1e6; let part = 0.5; let zero = 0.0;
     if given.a > 9 { out[1] = degrees(big); out[2] = quantizeToF16(wide); out[3] = 1 / modf(part).whole; out[4] = 1 / frexp(zero).fract; }`,
  ],
  [
    'the ends of the range of f32',
    'var best = FAR; best = min(best, given.a); out[0] = best; out[1] = -3.402823466e38f; out[2] = 1.175494351e-38; out[3] = 3.4e38;',
    'const FAR: f32 = 3.402823466e+38;',
  ],
  [
    'members whose paths read alike',
    'let p = Outer(Inner(given.a), given.b); out[0] = p.at.x * p.at.x; out[1] = p.at_x * p.at_x + p.at.x; let q = Outer(Inner(given.d * 2), given.b * 3); out[2] = q.at.x * q.at.x + q.at_x * q.at_x;',
    'struct Inner { x: f32 } struct Outer { at: Inner, at_x: f32 }',
  ],
  [
    'members named like swizzles',
    'var c = Paint(given.c, 2, 3, vec2f(4, 5)); c.tint.y += c.a; out[0] = c.rgb.b + c.a; out[1] = c.tint.g * c.weight + c.rgb.xy.y;',
    'struct Paint { rgb: vec3f, weight: f32, a: f32, tint: vec2f }',
  ],
  [
    'comments beside operators, and every end of a line',
    'out[0] = given.a */* b */given.b; out[1] = given.a *// c\n 2; // d\r out[2] = 0; // e\u2028 out[3] = 0; /* f //* g */ */',
  ],
  ['a comment that ends at a carriage return', '// a\r out[2] = 0;\n'],
  [
    'a branch that always leaves',
    'out[0] = pick(given.a); var i = 0; loop { if FAST { continue; } continuing { i++; break if i > 2; } } out[1] = f32(i);',
    'const FAST = true; fn pick(a: f32) -> f32 { if FAST { return a; } var b = a; b *= 3; return b; }',
  ],
  [
    'tables and matrices of abstract numbers',
    `let i = u32(given.b); let w = WEIGHTS[i]; let m = TURN; var n = mat2x2f(1, 2, 3, 4); let on = true; let half = select(1, 3, on) / 2;
     out[0] = w / 3; out[1] = (m * given.e).x + n[i].y; out[2] = f32(half) + f32(STEPS[i] / 2); var sums = array<f32, SIZE * 2>(); sums[i] = 1; out[3] = sums[1];`,
    'const WEIGHTS = array(0.1, 0.7); const STEPS = array(1, 3); const TURN = mat2x2(0, 1, -1, 0); const SIZE = 2;',
  ],
  [
    'a uniform whose type has another name',
    'out[0] = same.z; var made = Same(given.a, 2, 3); made.z += 1; out[1] = made.z;',
    'struct Three { x: f32, y: f32, z: f32, } alias Same = Three; @group(0) @binding(2) var<uniform> same: Same;',
  ],
])('minifying changes no result: %s', async (_, body, declarations) => {
  const code = shaderOf(body, declarations);
  const [minified] = minifyWgsl([code]);
  expect(minified.code).not.toContain('given');
  expect(await run(minified.code)).toEqual(await run(code));
});

test('what does nothing goes, and a uniform keeps the offsets of what is read', () => {
  const [{ code, reads }] = minifyWgsl([
    shaderOf(
      'let scale = f32(given.d); let unused = given.b; if ((true)) { out[0] = twice(In(scale * 1f, 0.0)); }',
      'struct In { value: f32, none: f32 } fn twice(input: In) -> f32 { return (input.value * 2.0f); }',
    ),
  ]);
  expect(code).toBe(
    '@compute@workgroup_size(1)fn A(){C[0]=D.b*2;}struct B{@size(28)a:f32,b:f32}@group(0)@binding(0)var<storage,read_write>C:array<f32,8>;@group(0)@binding(1)var<uniform>D:B;',
  );
  expect([0, 4, 16, 28, 32].map((byte) => reads(1, byte))).toEqual([false, false, false, true, false]);
});

test('a constant branch that returns leaves no code after it', () => {
  const [{ code }] = minifyWgsl([shaderOf('if true { var a = given.a; a *= a; out[0] = a; return; } out[1] = 77;')]);
  expect(code).toContain('return;}');
  expect(code).not.toContain('77');
});

// Dawn takes either form of these, so the text is checked.
test('Firefox is shown no constant out of range, and no name twice in a loop', () => {
  const [shifted, looped] = minifyWgsl([
    shaderOf('out[0] = f32(down(u32(given.d), 32));', 'fn down(a: u32, by: u32) -> u32 { return a >> by; }'),
    shaderOf(
      'loop { var one = out[0]; one *= one; out[0] = one; continuing { var two = out[1]; two += two; break if two > 0; } }',
    ),
  ]);
  expect(shifted.code).toContain('var a:u32=32;');
  expect(looped.code).toMatch(/loop\{var a=.*continuing\{var b=/);
});

test.each([
  'fn main() { let a = ; }',
  'fn main() {',
  'struct A { a: f32',
  'enable f16',
  'fn main() {} /* a',
  shaderOf(
    'out[0] = even(3);',
    'fn even(n: f32) -> f32 { return odd(n - 1); } fn odd(n: f32) -> f32 { return even(n); }',
  ),
  shaderOf('out[0] = A;', 'const A = B; const B = A;'),
  shaderOf('out[0] = sum(1);', 'fn sum(a: f32, b: f32) -> f32 { return a + b; }'),
  shaderOf('let p = Pair(1); out[0] = p.b;', 'struct Pair { a: f32, b: f32 }'),
])('a shader that is wrong is left for the device to explain: %#', (code) => {
  expect(minifyWgsl([code])[0].code).toBe(code);
});
