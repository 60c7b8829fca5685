import { mount, type Definition, type View } from 'flockwork';
import * as effects from 'flockwork/shaders';
import { addControl } from './controls.ts';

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

const view = mount(find<HTMLCanvasElement>('canvas'), definition, { onError: showProblem });

for (const [key, spec] of Object.entries(definition.props)) {
  const linked = query.get(key);
  const asked = typeof spec.default === 'number' ? Number(linked) : linked;
  const value = linked !== null && trySet(view, { [key]: asked }) ? asked : spec.default;
  addControl(find<HTMLFormElement>('form'), key, spec, value, (next) => {
    showProblem(undefined);
    return trySet(view, { [key]: next });
  });
}

find('form').addEventListener('submit', (event) => event.preventDefault());
find('#pause').addEventListener('click', () => {
  if (view.playing) view.pause();
  else view.play();
  find('#pause').textContent = view.playing ? 'Pause' : 'Play';
});
