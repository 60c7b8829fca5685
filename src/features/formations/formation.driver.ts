import type { InputName } from '../../program/formula.ts';
import type { Driver, DriverContext } from '../../runtime/driver.ts';
import { placeTable, type Figure } from './places.driver.ts';
import { cloud } from './points.driver.ts';
import { loadShapes, type LoadedShapes } from './load-shapes.driver.ts';
import { checkShapeCount, type CheckedShape } from './shapes.driver.ts';

/** Shapes that never change, or the prop that holds some. */
export type ShapeSource = { readonly shapes: readonly CheckedShape[] } | { readonly prop: string };

interface Config {
  /** The input that receives the places, as a `Table`. */
  readonly input: InputName;
  readonly sources: readonly ShapeSource[];
}

/** Loads a formation's shapes, and deals out their places again when the count, a prop or a font changes. */
export function formationDriver({ inputs }: DriverContext, { input, sources }: Config): Driver {
  const changes = inputs.watchAll([
    'agents.first',
    ...sources.flatMap((source) => ('prop' in source ? [`prop.${source.prop}` as const] : [])),
  ]);
  const place = { canvas: inputs.get<HTMLCanvasElement | undefined>('canvas') };
  let loaded: readonly LoadedShapes[] = [];
  let latest: LoadedShapes['figures'] = [];
  let figures: readonly Figure[] = [];
  const isStale = (figure: Figure, index: number): boolean => figure !== latest[index]!();
  let table: { readonly data: Float32Array } | undefined;

  function figuresOf(source: ShapeSource, index: number): LoadedShapes['figures'] {
    if ('shapes' in source) return loaded[index]?.figures ?? [];
    const held = inputs.get<Partial<LoadedShapes> | null>(`prop.${source.prop}`)?.figures;
    if (held) return held;
    throw new TypeError(
      `A formation takes its shapes from the prop "${source.prop}". Declare that with shapesProp() or textProp().`,
    );
  }

  return {
    ready: Promise.all(sources.map((source) => loadShapes('shapes' in source ? source.shapes : [], place))).then(
      (all) => {
        [loaded, table] = [all, undefined];
      },
    ),
    run() {
      if (changes.update() || !table || figures.some(isStale)) {
        table = undefined;
        latest = sources.flatMap(figuresOf);
        figures = latest.map((figure) => figure());
        checkShapeCount(figures.length);
        table = { data: placeTable(figures.length > 0 ? figures : [cloud()], changes.value[0]!) };
      }
      inputs.set(input, table);
    },
  };
}
