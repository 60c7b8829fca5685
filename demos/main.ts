import { mount, type Definition, type View } from 'flockwork';
import * as effects from 'flockwork/shaders';
import { addControl } from './controls.ts';
import landscape from './landscape.svg?raw';

const find = <Found extends HTMLElement>(selector: string): Found => document.querySelector<Found>(selector)!;
const query = new URLSearchParams(location.search);
const definitions = Object.values(effects) as unknown as Definition[];
const definition = definitions.find(({ name }) => name === query.get('effect')) ?? definitions[0]!;

function showProblem(error: unknown): void {
  Object.assign(find('#problem'), { hidden: !error, textContent: error instanceof Error ? error.message : '' });
}

/** Gives whether the props were taken. */
function trySet(view: View, props: Record<string, unknown>): boolean {
  try {
    view.set(props);
    return true;
  } catch (error) {
    showProblem(error);
    return false;
  }
}

for (const { name } of definitions) {
  const link = Object.assign(document.createElement('a'), { href: `?effect=${name}`, textContent: name });
  if (name === definition.name) link.setAttribute('aria-current', 'page');
  find('nav').append(link);
}
document.title = `${definition.name} · flockwork`;
find('#about').textContent = definition.description ?? '';
find<HTMLDetailsElement>('#panel').open = innerWidth > 900;

const child = definition.simulation.childTexture ? landscape : null;
const view = mount(find<HTMLCanvasElement>('canvas'), definition, { child, onError: showProblem });

/** The gallery opens this one on its best side. Any prop can also be set in the address, as `?count=50000`. */
const opening: Record<string, unknown> =
  definition.name === 'Particles' && query.size === 1 ? { text: 'flock', count: 60_000 } : {};
for (const [key, text] of query) {
  const spec = Object.hasOwn(definition.props, key) ? definition.props[key] : undefined;
  if (spec) opening[key] = typeof spec.default === 'number' ? Number(text) : text;
}
for (const [key, value] of Object.entries(opening)) trySet(view, { [key]: value });

// Some defaults depend on the GPU, so the controls wait for it.
view.ready.then(addControls, () => {});

function addControls(): void {
  for (const [key, spec] of Object.entries(definition.props)) {
    addControl(find<HTMLFormElement>('form'), key, spec, view.sim?.props[key], (next) => {
      showProblem(undefined);
      // Text would hide a shape that was just chosen.
      if (key === 'shapeType') find<HTMLInputElement>('#text').value = '';
      return trySet(view, { [key]: next, ...(key === 'shapeType' && { text: '' }) });
    });
  }
}

find<HTMLInputElement>('#picture').addEventListener('change', ({ target }) => {
  const source = (target as HTMLInputElement).files?.[0];
  if (!source) return;
  showProblem(undefined);
  if ('shapeSdfUrl' in definition.props) trySet(view, { text: '', shapeType: '', shape: { type: 'image', source } });
  else void view.setChild(source);
});
find('form').addEventListener('submit', (event) => event.preventDefault());
find('#pause').addEventListener('click', () => {
  if (view.playing) view.pause();
  else view.play();
  find('#pause').textContent = view.playing ? 'Pause' : 'Play';
});
