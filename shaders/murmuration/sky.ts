/**
 * The fragment: a dusk sky with streaks of cloud and a line of trees, then the starlings, then the hawk. It takes WGSL for
 * the colour of the trees and the hawk, and for the seconds by which the drawing is behind the tick.
 */
export const sky = (silhouette: string, lag: string): string => `
  let params = layout.$.params;
  let p = vec2f((ctx.uv.x - 0.5) * ctx.aspect, ctx.uv.y);
  let pixel = fwidth(ctx.uv.y);

  let sun = vec2f(0.22 * ctx.aspect, 0.97);
  let glow = exp(-length((p - sun) * vec2f(0.75, 1.9)) * 2.2);
  let low = pow(saturate(p.y * 1.05), 1.5);
  // Mixed as light, and through rose, since blue and amber meet in grey.
  var light = mix(pow(params.skyTop.rgb, vec3f(2.2)), pow(params.skyHorizon.rgb, vec3f(2.2)), low);
  light *= 1.0 + vec3f(0.16, -0.1, 0.02) * 4.0 * low * (1.0 - low);
  let drift = p.x + ctx.time * 0.003;
  let streaks = wave(p.y * 7.0 + 0.35 * wave(drift * 0.45) + 0.1 * wave(drift * 1.3 + 0.3)) * wave(p.y * 2.6 - drift * 0.33 + 0.2)
    + 0.35 * wave(p.y * 23.0 + 0.5 * wave(drift * 0.7 + 0.6) + drift);
  let cloud = smoothstep(0.0, 1.1, streaks) * smoothstep(0.45, 0.85, p.y);
  light = mix(light, light * vec3f(0.72, 0.58, 0.78), cloud * 0.8) + vec3f(0.6, 0.33, 0.2) * glow * glow * 1.1;
  var sky = pow(saturate(light), vec3f(1.0 / 2.2));

  let hills = 0.945 + 0.012 * wave(p.x * 0.5 + 0.1) + 0.005 * wave(p.x * 1.37);
  sky = mix(sky, mix(sky * vec3f(0.8, 0.55, 0.75), params.skyTop.rgb * 0.5, 0.55), smoothstep(-pixel, pixel, p.y - hills));
  let crowns = abs(wave(p.x * 9.1 + 0.3 * wave(p.x * 3.7))) + 0.45 * abs(wave(p.x * 27.7)) + 0.2 * wave(p.x * 83.0 + wave(p.x * 31.0));
  let trees = 0.98 - 0.011 * crowns * saturate(0.45 + 0.6 * wave(p.x * 1.15 + 0.4) + 0.3 * wave(p.x * 2.9));
  sky = mix(sky, ${silhouette}.rgb, smoothstep(-pixel, pixel, p.y - trees));
  // A little noise breaks up the bands of an 8-bit gradient.
  sky += (fract(dot(floor(p / pixel), vec2f(0.7548777, 0.5698403))) - 0.5) / 255.0;

  // The hawk from below: swept wings that beat, a body and a tail, in half wingspans.
  let heading = params.hawkVelocity / max(length(params.hawkVelocity), 1e-6);
  let offset = (p - params.hawkPlace + params.hawkVelocity * ${lag}) / max(params.hawkSpan, 1e-6);
  let q = vec2f(dot(offset, heading), abs(dot(offset, vec2f(-heading.y, heading.x))));
  let out = q.y / (0.88 + 0.12 * wave(ctx.time * 2.2));
  let wing = max(abs(q.x - 0.05 - 0.42 * out + 0.85 * out * out) - 0.17 * (1.0 - out * out), out - 1.0);
  let body = (length((q - vec2f(0.02, 0.0)) / vec2f(0.42, 0.1)) - 1.0) * 0.1;
  let tail = max(q.y - 0.04 + 0.14 * (q.x + 0.2), abs(q.x + 0.42) - 0.22);
  let hawk = saturate(0.5 - min(wing, min(body, tail)) * params.hawkSpan / pixel) * sign(params.hawkSpan);

  let behind = over(ctx.child, vec4f(sky, 1.0) * params.sky);
  return over(vec4f(${silhouette}.rgb, 1.0) * hawk, over(field, behind));`;
