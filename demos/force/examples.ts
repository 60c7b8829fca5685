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

  Currents: `// Follow eddies that drift with time.
let p = agent.pos * 7.0;
let t = input.time * 0.4;
let flow = vec2f(
  sin(p.x + t) * cos(p.y - t),
  -cos(p.x + t) * sin(p.y - t),
);
return (flow * 0.35 - agent.vel) * 6.0;`,

  Chase: `// Swarm about the pointer, each on a spring
// of its own.
let to = input.pointer - agent.pos;
let pull = 1.0 + 5.0 * input.luck;
let swirl = vec2f(-to.y, to.x);
return to * pull + swirl * 0.5
  - agent.vel * 0.6;`,

  Rose: `// Each agent chases its own point of a curve.
let a = input.luck * 6.2832 + input.time * 0.1;
let petal = 0.44 * cos(4.0 * a);
let goal = input.center
  + petal * vec2f(cos(a), sin(a));
return (goal - agent.pos) * 12.0
  - agent.vel * 4.0;`,
};
