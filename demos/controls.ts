import type { PropSpec, PropUi } from 'flockwork/std';

/** Adds a row for one prop, built from its hints. `change` gives false if it refused the value. */
export function addControl(
  form: HTMLFormElement,
  key: string,
  spec: PropSpec<unknown>,
  value: unknown,
  change: (value: unknown) => boolean,
): void {
  const { ui } = spec;
  if (!ui) return;
  const label = Object.assign(document.createElement('label'), {
    htmlFor: key,
    textContent: ui.label ?? key,
    title: spec.description ?? '',
  });
  const readout = document.createElement('output');
  const { field, read } = ui.type === 'select' ? select(ui, value) : input(ui, value);
  const show = (shown: unknown): void => {
    readout.textContent = typeof shown === 'number' ? shown.toLocaleString('en-US') : '';
  };
  field.id = key;
  field.addEventListener('input', () => {
    if (change(read())) show(read());
  });
  show(value);
  form.append(label, field, readout);
}

interface Control {
  readonly field: HTMLElement;
  readonly read: () => unknown;
}

function select({ options = [] }: PropUi, value: unknown): Control {
  const field = document.createElement('select');
  field.append(...options.map((option) => new Option(option.label, undefined, false, option.value === value)));
  return { field, read: () => options[field.selectedIndex]?.value };
}

function input({ type = 'text', min = 0, max = 1, step, log }: PropUi, value: unknown): Control {
  const field = document.createElement('input');
  field.type = type === 'toggle' ? 'checkbox' : type;
  if (type === 'toggle') return { field: Object.assign(field, { checked: value }), read: () => field.checked };
  if (type !== 'range') return { field: Object.assign(field, { value }), read: () => field.value };
  if (!log)
    return {
      field: Object.assign(field, { min, max, step: step ?? 0.01 }, { value }),
      read: () => field.valueAsNumber,
    };
  // Offset by one, so that the scale reaches zero.
  Object.assign(
    field,
    { min: Math.log1p(min), max: Math.log1p(max), step: 'any' },
    { value: Math.log1p(value as number) },
  );
  return { field, read: () => Math.round(Number(Math.expm1(field.valueAsNumber).toPrecision(2))) };
}
