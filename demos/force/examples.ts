/** Bodies of a WGSL function from `agent` and `input` to a force. The page opens on the first. */
export const EXAMPLES: Readonly<Record<string, string>> = {
  Galaxy: `// Two arms that turn about the centre.
let out = agent.pos - input.center;
let radius = length(out);
let around = unit(vec2f(-out.y, out.x));
let angle = atan2(out.y, out.x);
let arm = sin(2.0 * angle + radius * 16.0
  - input.time * 1.5);
let home = 0.03 + 0.43 * input.luck;

let wanted = around * (0.2 + 0.07 * arm)
  + unit(out) * (home - radius);
return (wanted - agent.vel) * 5.0;`,

  Currents: `// Follow drifting eddies, each agent a little
// ahead of or behind the rest.
let p = agent.pos * 7.0;
let t = input.time * 0.4 + input.luck * 2.0;
let flow = vec2f(
  sin(p.x + t) * cos(p.y - t),
  -cos(p.x + t) * sin(p.y - t),
);
let own = fract(input.luck * 97.0) - 0.5;
let wanted = flow * 0.3 + vec2f(own, 0.0) * 0.1;
return (wanted - agent.vel) * 12.0;`,

  Chase: `// Circle the pointer, half of them each way.
let to = input.pointer - agent.pos;
let side = input.luck * 2.0 - 1.0;
let swirl = unit(vec2f(-to.y, to.x)) * side;
return to * 2.5 + swirl * 0.8
  - agent.vel * 1.5;`,

  Rose: `// Each agent chases its own point of a curve.
let a = input.luck * 6.2832 + input.time * 0.1;
let depth = pow(fract(input.luck * 997.0), 0.25);
let petal = 0.46 * depth * cos(4.0 * a);
let goal = input.center
  + petal * vec2f(cos(a), sin(a));
return (goal - agent.pos) * 12.0
  - agent.vel * 4.0;`,
};
