import type { SimStats } from 'flockwork';
import { grouped, make } from '../common/page.ts';

const PLOT = { width: 300, height: 64 };
/** The plot fills from the left for a minute of ticks, and then scrolls. */
const SPAN_TICKS = 3600;
const HEADROOM = 1.2;
const COLORS = ['#7fd4ff', '#ffa23e', '#9be38a', '#ff7ad9'];

function shape<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** A plot of each kind's numbers. Each is scaled to its own peak, since hunters are few. */
export function censusPlot(): { readonly element: HTMLElement; add(stats: SimStats): void } {
  const { width, height } = PLOT;
  const svg = shape('svg', {
    viewBox: `0 0 ${width} ${height}`,
    role: 'img',
    'aria-label': 'Each population over the last minute, scaled to its peak',
  });
  const legend = make('figcaption');
  let history: SimStats[] = [];

  function add(stats: SimStats): void {
    const restarted = stats.tick < (history.at(-1)?.tick ?? 0);
    const recent = history.filter(({ tick }) => tick < stats.tick && tick >= stats.tick - SPAN_TICKS);
    history = [...(restarted ? [] : recent), stats];
    const start = history[0]!.tick;
    const drawn = Object.entries(stats.kinds).map(([kind, count], index) => {
      const color = COLORS[index % COLORS.length]!;
      const peak = HEADROOM * Math.max(1, ...history.map(({ kinds }) => kinds[kind]!));
      const points = history.map(({ tick, kinds }) => {
        const x = 2 + ((width - 4) * (tick - start)) / SPAN_TICKS;
        return `${x.toFixed(1)},${(2 + (height - 4) * (1 - kinds[kind]! / peak)).toFixed(1)}`;
      });
      const label = make('span', {}, `${grouped(count)} ${kind}${count === 1 ? '' : 's'}`);
      label.style.color = color;
      // A point given twice shows as a dot.
      return { label, line: shape('polyline', { points: [...points, points.at(-1)].join(' '), stroke: color }) };
    });
    svg.replaceChildren(...drawn.map(({ line }) => line));
    legend.replaceChildren(...drawn.map(({ label }) => label));
  }

  return { element: make('figure', { id: 'census' }, legend, svg), add };
}
