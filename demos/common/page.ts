export function find<Found extends Element = HTMLElement>(selector: string): Found {
  return document.querySelector<Found>(selector)!;
}

/** An element with properties and children. A string becomes text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

let lasting = '';

/** Shows an error in the page's `#problem`; or clears that, given none. */
export function showProblem(error?: unknown): void {
  const text = error ? messageOf(error) : lasting;
  Object.assign(find('#problem'), { hidden: !text, textContent: text });
}

/** Shows why the page cannot run at all. It stays until this is called with nothing. */
export function showFailure(error?: unknown): void {
  const showing = find('#problem').textContent === lasting;
  lasting = error ? messageOf(error) : '';
  if (error || showing) showProblem();
}

/** Listens for the visitor. Each action clears the last problem, and shows its own if it fails. */
export function on<Name extends keyof HTMLElementEventMap>(
  target: string | HTMLElement,
  name: Name,
  act: (event: HTMLElementEventMap[Name]) => unknown,
): void {
  const attempt = async (event: HTMLElementEventMap[Name]): Promise<unknown> => (showProblem(), act(event));
  const element = typeof target === 'string' ? find(target) : target;
  element.addEventListener(name, (event) => void attempt(event).catch(showProblem));
}

/** `?count=` from the address, within what the page can draw. */
export function askedCount(usual: number, most: number): number {
  const asked = Number.parseInt(new URLSearchParams(location.search).get('count') ?? '');
  return asked >= 0 ? Math.min(asked, most) : usual;
}

export function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  make('a', { href, download: name }).click();
  // Some browsers read the file only once the visitor has chosen where it goes.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

const COPIED_MS = 1500;

/** Makes a button copy text, and say so. Where the clipboard is refused, the text is offered for copying by hand. */
export function copyOnClick(selector: string, text: () => string): void {
  const button = find(selector);
  const label = button.textContent;
  button.ariaLive = 'polite';
  on(button, 'click', async () => {
    const content = text();
    try {
      await navigator.clipboard.writeText(content);
    } catch {
      return prompt('The browser refused the clipboard. Copy this instead:', content);
    }
    button.textContent = 'Copied';
    setTimeout(() => (button.textContent = label), COPIED_MS);
  });
}

export const grouped = (count: number): string => count.toLocaleString('en-US');

/** Milliseconds, to about three figures. */
export const figures = (ms: number): string => ms.toFixed(ms < 10 ? 2 : ms < 100 ? 1 : 0);
