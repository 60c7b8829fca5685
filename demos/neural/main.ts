import {
  arrows,
  createSim,
  createTrainer,
  d,
  mount,
  parseNetwork,
  part,
  randomNetwork,
  rollout,
  type Generation,
  type Network,
  type Trainer,
} from 'flockwork';
import { NeuralBoids } from 'flockwork/shaders';
import { download, find, on, showProblem } from '../common/page.ts';
import { fitness, school, SETTINGS } from './lesson.ts';
import { renderVideo } from './video.ts';

const VIDEO = { side: 384, every: 2, background: [14, 18, 34, 255] };

const heading = part({ name: 'heading', type: d.f32, value: 'return 0.5 + 0.5 * unit(agent.vel).x;' });
const Stage = school(1, arrows({ size: 2.2, colors: ['#2fe0d0', '#ff8a5c'], colorBy: heading, colorSpace: 'oklch' }));

let network: Network = randomNetwork();
let seed = 0;
let history: Generation[] = [];
/** Made on the first press of Train, and dropped when other weights are chosen. */
let trainer: Promise<Trainer> | undefined;
/** Stands for the present run of training, if there is one. */
let run: object | undefined;

const view = mount(find<HTMLCanvasElement>('#flock'), Stage, { props: { network }, onError: showProblem });
view.ready.then(
  () => (find<HTMLFieldSetElement>('fieldset').disabled = false),
  () => {},
);

function plot(status: string): void {
  const span = Math.max(20, Math.ceil(history.length / 20) * 20);
  for (const key of ['best', 'mean'] as const) {
    const points = history.map((each) => `${28 + (370 * each.generation) / span},${170 - 160 * each[key]}`);
    // A point given twice shows as a dot.
    find(`polyline.${key}`).setAttribute('points', [...points, ...points.slice(-1)].join(' '));
  }
  find('#span').textContent = `${span} generations`;
  find('#progress').textContent = status;
}

function setRun(next: object | undefined): void {
  run = next;
  find('#train').textContent = run ? 'Pause' : 'Train';
}

function use(next: Network, status: string): void {
  view.set({ network: next, seed: ++seed });
  setRun(undefined);
  void trainer?.then(
    (old) => old.destroy(),
    () => {},
  );
  [network, history, trainer] = [next, [], undefined];
  plot(status);
}

async function train(): Promise<void> {
  const thisRun = {};
  setRun(thisRun);
  const started = (trainer ??= createTrainer(view.sim!.device, school(), {
    ...SETTINGS,
    fitness,
    seed,
    props: { network },
  }));
  try {
    for (let going = true; going; going = run === thisRun) {
      const result = await (await started).step();
      if (trainer !== started) return;
      history.push(result);
      network = result.network;
      view.set({ network });
      plot(`Generation ${result.generation}: mean ${result.mean.toFixed(2)}, best ${result.best.toFixed(2)}`);
    }
  } catch (error) {
    // A trainer that was dropped fails in the middle of its step.
    if (trainer !== started) return;
    use(network, 'Training failed. The weights so far are kept.');
    throw error;
  }
}

async function record(): Promise<void> {
  const { side, every, background } = VIDEO;
  const ticks = Number(find<HTMLSelectElement>('select').value);
  const child = { width: 1, height: 1, data: Uint8ClampedArray.from(background) };
  const sim = await createSim(view.sim!.device, Stage, { props: { network, seed }, size: [side, side], child });
  const progress = (share: number): void =>
    void (find('#record').textContent = `Rendering ${Math.round(share * 100)}%`);
  try {
    const file = await renderVideo(sim, await rollout(sim, { ticks, every }), 60 / every, progress);
    const [video, url] = [find<HTMLVideoElement>('video'), URL.createObjectURL(file)];
    URL.revokeObjectURL(video.src);
    Object.assign(video, { src: url, hidden: false });
    Object.assign(find('#download'), { href: url, hidden: false });
  } finally {
    sim.destroy();
  }
}

plot('The weights are random.');
on('#train', 'click', () => (run ? setRun(undefined) : train()));
on('#forget', 'click', () => use(randomNetwork({ seed: seed + 1 }), 'The weights are random.'));
on('#scatter', 'click', () => view.set({ seed: ++seed }));
on('#shipped', 'click', () =>
  use(NeuralBoids.props.network.default as Network, 'These are the weights of NeuralBoids.'),
);
on('#save', 'click', () => download(new Blob([JSON.stringify(network)], { type: 'application/json' }), 'weights.json'));
on('#open', 'change', async () => {
  const input = find<HTMLInputElement>('#open');
  const file = input.files?.[0];
  input.value = '';
  if (file) use(parseNetwork(await file.arrayBuffer()), `These are the weights of ${file.name}.`);
});
on('#record', 'click', () => {
  const button = Object.assign(find('#record'), { disabled: true });
  return record().finally(() => Object.assign(button, { disabled: false, textContent: 'Render a video' }));
});
