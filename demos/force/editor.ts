import { find, make } from '../common/page.ts';
import type { Fault } from './fault.ts';

const field = find<HTMLTextAreaElement>('textarea');

/** Draws the numbered lines behind the field. They hold the same text, so they wrap alike and give it its height. */
export function showLines(fault?: Fault): void {
  const lines = field.value.split('\n').map((text, index) => {
    const line = make('div', { className: index + 1 === fault?.line ? 'faulty' : '' });
    const comment = text.includes('//') ? text.indexOf('//') : text.length;
    const tokens = text.slice(0, comment).split(/(\b(?:let|var|const|return|if|else|for|while)\b)|(\b\d+\.?\d*)/);
    const kinds = ['', 'keyword', 'number'];
    line.append(
      ...tokens.flatMap((token, at) => (token ? [make('span', { className: kinds[at % 3]! }, token)] : [])),
      make('span', { className: 'comment' }, text.slice(comment)),
    );
    return line;
  });
  find('#lines').replaceChildren(...lines);
}

/** Marks the faulty line, and says what is wrong right under the code. */
export function showVerdict(fault: Fault | undefined): void {
  showLines(fault);
  field.ariaInvalid = String(fault !== undefined);
  const place = fault?.line ? `Line ${fault.line}: ` : '';
  Object.assign(find('#verdict'), {
    className: fault ? 'faulty' : '',
    textContent: fault ? place + fault.message : 'Running.',
  });
}
