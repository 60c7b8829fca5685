import { mount, treePanel, type View } from 'flockwork';
import * as shaders from 'flockwork/shaders';
import landscape from '../landscape.svg?raw';
import { copyOnClick, download, find, make, on, showFailure, showProblem } from '../common/page.ts';
import { wireTransport } from '../common/transport.ts';
import { pngOf, wireRecorder } from './capture.ts';
import { censusPlot } from './census.ts';
import { addControls } from './controls.ts';
import { watchFrames } from './frames.ts';
import { readLink, shownKeys, writeLink } from './link.ts';
import { Meter } from './meter.ts';
import { onPicture } from './picture.ts';
import { EXHIBITS, type Props, type Scene } from './presets.ts';
import { snippetsFor, type Snippets } from './snippets.ts';

/** Safari refuses more than a hundred changes of address in a few seconds, which a slider would make. */
const ADDRESS_DELAY_MS = 250;

const opened = readLink(location.search);
const { definition, presets } = opened.exhibit;
const { name } = definition;
const canvas = find<HTMLCanvasElement>('canvas');
const words = find<HTMLInputElement>('#words');
/** A picture is the shape to fill, or else the child. */
const fillsShapes = 'shape' in definition.props && 'text' in definition.props;
const ownChild = definition.simulation.childTexture ? landscape : null;

let { props, background } = opened.scene;
let picture: File | undefined;
let removeControls: (() => void) | undefined;
let addressTimer: ReturnType<typeof setTimeout> | undefined;

document.title = `${name} · flockwork`;
find('h1').textContent = name;
find('#about').textContent = definition.description ?? '';
find('#stage').style.background = background;
find('#word').hidden = !fillsShapes;
find('#code').hidden = !Object.hasOwn(shaders, name);
canvas.ariaLabel = definition.description ?? name;
showProblem(opened.problems.join('\n'));

const view: View = mount(canvas, definition, {
  props,
  child: ownChild,
  fallback: new URL(`../pictures/${name}.webp`, import.meta.url).href,
  onError: (error) => (view.status === 'fallback' ? showFailure(error) : showProblem(error)),
  onReady: ({ sim }) => {
    showFailure();
    watchFrames(sim!, {
      drawn(seconds) {
        meter.frame();
        record(seconds, background);
      },
      timed: (ms) => meter.timing(ms),
    });
    showScene();
  },
});
// The code and the link are still of use, and a smaller count may yet start.
view.ready.catch(showScene);

const population = name === shaders.Ecosystem.name ? { plot: censusPlot(), tree: treePanel(view) } : undefined;
if (population)
  Object.assign(find('#insight'), { hidden: false }).append(population.plot.element, population.tree.element);
const meter = new Meter(view, (stats) => {
  population?.plot.add(stats);
  if (!view.playing) population?.tree.update().catch(showProblem);
});
const showPlaying = wireTransport(
  () => view,
  () => meter.changed(),
);
const record = wireRecorder(canvas, name, () => {
  view.play();
  showPlaying();
});

/** Every prop, with the defaults that this GPU was given. */
function scene(): Scene {
  const usual = (key: string): unknown => view.sim?.props[key] ?? definition.props[key]!.default;
  return { props: Object.fromEntries(shownKeys(definition).map((key) => [key, props[key] ?? usual(key)])), background };
}

const link = (): string => new URL(`?${writeLink(definition, scene()).toString()}`, location.href).href;

function showScene(): void {
  const now = scene();
  removeControls?.();
  removeControls = addControls(find('#controls'), definition, now, { prop: changeProp, background: paint });
  if (fillsShapes) words.value = now.props['text'] as string;
  for (const button of document.querySelectorAll<HTMLButtonElement>('[data-runs]')) button.disabled = !view.sim;
  showPreset();
  meter.changed();
}

/** Marks the preset that the scene still is, if any. */
function showPreset(): void {
  const usual = (key: string): unknown =>
    definition.props[key]!.defaultByGpu ? undefined : definition.props[key]!.default;
  for (const button of find('#presets').children) {
    const preset = presets[button.textContent]!;
    const same = shownKeys(definition).every((key) => (props[key] ?? usual(key)) === (preset.props[key] ?? usual(key)));
    button.ariaPressed = String(same && preset.background === background);
  }
}

function changed(): void {
  showPreset();
  meter.changed();
  find('#remove').hidden = !picture;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, '', link()), ADDRESS_DELAY_MS);
}

/** A bad value throws, and changes nothing. Any other way of giving the shape ends a picture's turn. */
function set(changes: Props): void {
  const reshaped = fillsShapes && !('shape' in changes) && ('text' in changes || 'shapeType' in changes);
  view.set(reshaped ? { ...changes, shape: undefined } : changes);
  props = { ...props, ...changes };
  if (reshaped) picture = undefined;
  if ('text' in changes && words.value !== changes['text']) words.value = (changes['text'] as string | undefined) ?? '';
  changed();
}

function changeProp(key: string, value: unknown): boolean {
  try {
    // Text would hide a shape that was just chosen.
    set({ [key]: value, ...(key === 'shapeType' && { text: '' }) });
    showProblem();
    return true;
  } catch (error) {
    showProblem(error);
    return false;
  }
}

function paint(color: string): void {
  find('#stage').style.background = background = color;
  changed();
}

async function usePicture(file: File | undefined): Promise<void> {
  if (!fillsShapes) await view.setChild(file ?? ownChild);
  else set({ text: '', shapeType: '', shape: file && { type: 'image', source: file } });
  picture = file;
  changed();
  if (fillsShapes) showScene();
}

for (const [label, preset] of Object.entries(presets)) {
  const button = find('#presets').appendChild(make('button', { type: 'button' }, label));
  on(button, 'click', () => {
    set(Object.fromEntries(shownKeys(definition).map((key) => [key, preset.props[key]])));
    paint(preset.background);
    showScene();
  });
}

const others = EXHIBITS.map((each) => each.definition.name);
for (const [id, step] of [
  ['#previous', others.length - 1],
  ['#next', 1],
] as const) {
  const other = others[(others.indexOf(name) + step) % others.length]!;
  Object.assign(find(id), { href: `?effect=${other}`, title: other, ariaLabel: `${find(id).ariaLabel}: ${other}` });
}

on('#reseed', 'click', () => {
  set({ seed: Math.floor(scene().props['seed'] as number) + 1 });
  showScene();
});
on(words, 'input', () => set({ text: words.value }));
onPicture(usePicture);
on('#remove', 'click', () => {
  find('#choose').focus();
  return usePicture(undefined);
});
on('#png', 'click', async () => download(await pngOf(view.sim!, background), `${name}.png`));
copyOnClick('#link', link);

function showCode(): void {
  const form = find<HTMLInputElement>('dialog :checked').value as keyof Snippets;
  const source = picture ? { file: picture.name } : ownChild ? { svg: ownChild } : undefined;
  find('#snippet').textContent = snippetsFor(definition, scene(), source)[form];
}
on('#code', 'click', () => {
  showCode();
  find<HTMLDialogElement>('dialog').showModal();
});
on('dialog', 'change', showCode);
copyOnClick('#copy', () => find('#snippet').textContent);
