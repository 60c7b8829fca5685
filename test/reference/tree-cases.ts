import {
  column,
  createSim,
  d,
  FAILURE,
  leaf,
  part,
  RUNNING,
  selector,
  sequence,
  SUCCESS,
  swarm,
  write,
} from 'flockwork';
import { referenceFiles } from './folder.ts';

export const TREES = referenceFiles(/^behaviou?r_trees.*\.json$/).flatMap(({ data }) => data.trees);
const STATUS = { F: FAILURE, S: SUCCESS, R: RUNNING };

const plusOne = (key: string) =>
  part({ name: 'plusOne', inputs: { n: column(key) }, type: d.f32, value: 'return input.n + 1.0;' });

/** Each leaf answers what the outside wrote for it, and notes its turn. A halt notes its leaf, and how many had a turn. */
function scripted({ nodes, leaves }) {
  const build = ({ type, leaf: number, memory, children }) =>
    type === 'leaf'
      ? leaf({
          name: `leaf ${number}`,
          does: [write('turns', plusOne('turns')), write(`turn${number}`, column('turns'))],
          status: column(`answer${number}`),
          halt: [write('halts', plusOne('halts')), write('halted', number), write('haltedAfter', column('turns'))],
        })
      : (type === 'sequence' ? sequence : selector)(...children.map((child) => build(nodes[child])), { memory });
  const perLeaf = Array.from({ length: leaves }, (_, number) => [`turn${number}`, `answer${number}`]).flat();
  const blank = Object.fromEntries(['turns', 'halts', 'halted', 'haltedAfter', ...perLeaf].map((key) => [key, 0]));
  return { blank, brain: build(nodes[0]) };
}

/** What py_trees recorded of each agent of a tree, and the same from the GPU. */
export async function runTree(device: GPUDevice, tree) {
  const { blank, brain } = scripted(tree);
  const ids = tree.agents.map((_agent, id) => id);
  const sim = await createSim(device, swarm({ count: ids.length, capacity: ids.length, columns: blank, brain }), {
    size: [1, 1],
  });
  const found = ids.map(() => ({ root: '', ticked: [], visited: [], halted: [] }));
  const leafNodes = tree.nodes.flatMap(({ type }, index) => (type === 'leaf' ? [index] : []));

  for (let tick = 0; tick < tree.agents[0].script.length; tick++) {
    const answers = leafNodes.map((_node, number) => [
      `answer${number}`,
      tree.agents.map(({ script }) => STATUS[script[tick][number]]),
    ]);
    await sim.write(ids, { ...blank, ...Object.fromEntries(answers) });
    await sim.step();
    const [columns, ...statuses] = await Promise.all([sim.read(), ...ids.map((id) => sim.tree(id))]);
    for (const id of ids) {
      const visited = statuses[id].map(
        ({ success, failure, running }) => 'S'.repeat(success) + 'F'.repeat(failure) + 'R'.repeat(running) || '.',
      );
      const turns = leafNodes.map((node, number) => ({
        turn: columns[`turn${number}`][id],
        text: `${number}${visited[node]}`,
      }));
      const ticked = turns.filter(({ turn }) => turn > 0).toSorted((a, b) => a.turn - b.turn);
      if (columns.turns[id] !== ticked.length) throw new Error('A leaf was ticked twice.');
      found[id].root += visited[0];
      found[id].visited.push(visited.join(''));
      found[id].ticked.push(ticked.map(({ text }) => text).join(' '));
      for (let halt = 0; halt < columns.halts[id]; halt++)
        found[id].halted.push([tick, columns.halted[id], columns.haltedAfter[id]]);
    }
  }
  sim.destroy();
  return {
    found,
    expected: tree.agents.map(({ root, ticked, visited, halted }) => ({ root, ticked, visited, halted })),
  };
}
