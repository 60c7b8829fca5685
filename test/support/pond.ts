import {
  d,
  arrive,
  doing,
  eat,
  evade,
  field,
  flock,
  fresh,
  graze,
  intent,
  metabolize,
  nearest,
  pursue,
  reproduce,
  sees,
  selector,
  sequence,
  swarm,
  wander,
} from 'flockwork';

const moss = field({ name: 'moss', size: 8, regrow: 0.5, diffuse: 2 });
const [threat, meal] = [nearest('hunter', { radius: 0.1 }), nearest('prey', { radius: 0.2 })];
const goal = intent('goal', d.vec2f);

/** A population with everything in it, and a quick turnover. `test/life/pond-v1.flockwork` is a snapshot of it. */
export const Pond = swarm({
  name: 'Pond',
  edges: 'torus',
  capacity: (count) => count * 1.5,
  columns: { energy: 1, hue: 0.5 },
  kinds: {
    prey: {
      count: 90,
      brain: selector(sequence(sees(threat), doing(evade(threat))), doing(flock(), graze(moss, { rate: 3 }), wander())),
      life: [metabolize(1.2), reproduce({ above: 1.3, mutate: { hue: 0.1 } })],
    },
    hunter: {
      count: 10,
      maxSpeed: 0.5,
      brain: selector(
        sequence(fresh(goal, 1), doing(arrive(goal))),
        sequence(sees(meal), doing(pursue(meal), eat(meal)), { memory: true }),
        doing(wander()),
      ),
      life: [metabolize(2), reproduce({ above: 3 })],
    },
  },
});
