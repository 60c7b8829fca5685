import type { Definition } from 'flockwork';
import type { PropUi } from 'flockwork/std';
import { Pane } from 'tweakpane';
import { grouped } from '../common/page.ts';
import { shownKeys, toHex } from './link.ts';
import type { Scene } from './presets.ts';

/** As much of Tweakpane as is used here. Its own types are in a package that it does not install. */
interface Panel {
  addBinding(holder: { value: unknown }, key: 'value', options: object): Binding;
  dispose(): void;
}
interface Binding {
  readonly element: HTMLElement;
  on(name: 'change', listen: () => void): void;
  refresh(): void;
}

export interface Listener {
  /** Gives false if it refuses the value, and the control then goes back. */
  prop(key: string, value: unknown): boolean;
  background(color: string): void;
}

/** Of a logarithmic slider, in powers of ten: twenty key presses multiply by ten. */
const LOG_STEP = 0.05;

/** Fills `container` with a control for each prop, from its hints. Gives a function that removes them. */
export function addControls(
  container: HTMLElement,
  definition: Definition,
  scene: Scene,
  listener: Listener,
): () => void {
  const panel = new Pane({ container }) as unknown as Panel;
  for (const key of shownKeys(definition)) {
    const { ui = {}, description = '' } = definition.props[key]!;
    // Words have a field of their own, which follows each key press.
    if (ui.type === 'text') continue;
    const label = ui.label ?? key[0]!.toUpperCase() + key.slice(1);
    const field = { panel, label, description, change: (value: unknown) => listener.prop(key, value) };
    const value = scene.props[key];
    if (ui.log) addLogarithmic(field, ui, value as number);
    else addRow(field, ui.type === 'color' ? hexIfAble(value as string) : value, optionsFor(ui, value));
  }
  const change = (color: unknown): boolean => (listener.background(color as string), true);
  addRow(
    { panel, label: 'Page', description: 'The colour behind the canvas.', change },
    scene.background,
    optionsFor({ type: 'color' }, scene.background),
  );
  return () => panel.dispose();
}

/** Tweakpane knows few of CSS's forms. One that only a page can resolve gets a plain field. */
function hexIfAble(color: string): string {
  try {
    return toHex(color);
  } catch {
    return color;
  }
}

function optionsFor({ type, min = 0, max = 1, step = 0.01, options = [] }: PropUi, value: unknown): object {
  if (type === 'select') return { options: options.map((option) => ({ text: option.label, value: option.value })) };
  // A pop-up would be cut off by the scrolling column.
  if (type === 'color') return { picker: 'inline' };
  // A link may go past the ends of a slider.
  return type === 'range' ? { min: Math.min(min, value as number), max: Math.max(max, value as number), step } : {};
}

interface Field {
  readonly panel: Panel;
  readonly label: string;
  readonly description: string;
  readonly change: (value: unknown) => boolean;
  /** How a value that was taken is then shown. */
  readonly tidy?: (value: unknown) => unknown;
}

interface Row {
  readonly element: HTMLElement;
  /** Shows a value without reporting it. */
  show(value: unknown): void;
}

function addRow(
  { panel, label, description, change, tidy = (value) => value }: Field,
  first: unknown,
  options: { min?: number; max?: number },
  spoken: (value: never) => string = String,
): Row {
  const holder = { value: first };
  const binding = panel.addBinding(holder, 'value', { label, ...options });
  const { element } = binding;
  element.title = description;

  // Tweakpane names none of its inputs for a screen reader.
  const track = element.querySelector('.tp-sldv_t');
  if (track)
    Object.assign(track, { role: 'slider', ariaLabel: label, ariaValueMin: options.min, ariaValueMax: options.max });
  const [entry, ...channels] = [...element.querySelectorAll('input, select')].toSorted(
    (a, b) => Number(!!a.closest('.tp-colv_p')) - Number(!!b.closest('.tp-colv_p')),
  );
  entry!.ariaLabel = label;
  for (const [index, channel] of channels.entries())
    channel.ariaLabel = `${label}, ${index ? `channel ${index}` : 'colour model'}`;
  element.querySelector('.tp-colswv_b')?.setAttribute('aria-label', `Pick the colour of ${label}`);

  let shown = first;
  let showing = false;
  function show(value: unknown): void {
    [holder.value, shown, showing] = [value, value, true];
    binding.refresh();
    showing = false;
    if (track) Object.assign(track, { ariaValueNow: value, ariaValueText: spoken(value as never) });
  }
  binding.on('change', () => {
    if (showing) return;
    // Steps of 0.01 add up to 0.30000000000000004.
    const value = typeof holder.value === 'number' ? Number(holder.value.toFixed(8)) : holder.value;
    const kept = change(value) ? tidy(value) : shown;
    // Tweakpane is still in the middle of its own update.
    queueMicrotask(() => show(kept));
  });
  show(first);
  return { element, show };
}

/** An exact number to type, over a slider of its logarithm whose left end is the minimum. */
function addLogarithmic(field: Field, { min = 0, max = 1 }: PropUi, first: number): void {
  const [low, high] = [Math.log10(Math.max(min, 10)), Math.log10(Math.max(max, first))];
  const toPlace = (value: number): number => Math.max(Math.log10(value), low);
  const toValue = (place: number): number => {
    const value = Number((10 ** place).toPrecision(2));
    return place < low + LOG_STEP / 2 ? min : Math.min(value, Math.max(max, first));
  };
  const read = (text: unknown): number => Math.round(Number(String(text).replaceAll(/[\s,_]/g, '') || Number.NaN));
  const typed = (value: unknown): boolean => {
    const count = read(value);
    const taken = field.change(Number.isNaN(count) ? value : count);
    if (taken) slider.show(toPlace(count));
    return taken;
  };
  const slid = (place: unknown): boolean => {
    const taken = field.change(toValue(place as number));
    if (taken) number.show(grouped(toValue(place as number)));
    return taken;
  };
  // As text, since Tweakpane would read "1,000" as 1.
  const number = addRow({ ...field, change: typed, tidy: (text) => grouped(read(text)) }, grouped(first), {
    view: 'text',
  } as object);
  const range = { min: low, max: high, keyScale: LOG_STEP };
  const slider = addRow({ ...field, change: slid }, toPlace(first), range, (place) => grouped(toValue(place)));
  slider.element.classList.add('logarithmic');
}
