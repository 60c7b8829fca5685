import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { breakingChanges } from './compare.ts';

const released = readFileSync('test/api/released.d.ts', 'utf8');

/** In the declaration that begins with `start`, the first `from` becomes `to`. */
type Edit = readonly [start: string, from: string, to: string];

function edited(edits: readonly Edit[]) {
  return edits.reduce((text, [start, from, to]) => {
    const at = text.indexOf(`\n${start}`) + 1;
    const end = at + text.slice(at).search(/\n\w/);
    expect.soft(at > 0 && text.slice(at, end).includes(from), `${start} has ${from}`).toBe(true);
    return text.slice(0, at) + text.slice(at).replace(from, to);
  }, released);
}

test('the guard names each breaking change, and nothing else', () => {
  const breaks: [Edit, RegExp][] = [
    // Removed.
    [['interface SimOptions<', 'readonly tickRate?: number | undefined;', ''], /^SimOptions.tickRate is gone$/],
    [['interface PartOptions<', 'readonly store?: string;', ''], /^PartOptions.store is gone$/],
    [['interface WanderOptions', 'rate?', 'pace?'], /^WanderOptions.rate is gone$/],
    [['type BehaviorConfig', 'behind?: number;', ''], /behind is gone$/],
    [['interface AgentSimConfig<', 'readonly name?: string;', ''], /output.name is gone$/],
    [['declare const Boids', 'whim: number;', ''], /Boids.*whim is gone$/],
    [['interface Sim<', 'step(ticks?: number)', 'step()'], /^Sim.step\(ticks\) is gone$/],
    [['export declare namespace flockwork ', 'wander,', ''], /^flockwork.wander is gone$/],
    // Narrowed.
    [['declare const FLAT_SHAPES', 'crossSDF', 'plusSDF'], /has lost "crossSDF"$/],
    [['interface SteeringOptions', "'priority' | 'sum'", "'priority'"], /^SteeringOptions.blend has lost "sum"$/],
    [['interface Nature', 'mass?: Tunable', 'mass?: number'], /^Nature.mass has lost Value<number>$/],
    [['interface Sim<', 'ids: ArrayLike<number>', 'ids: number[]'], /^Sim.indexOf\(ids\) was ArrayLike<number>/],
    [['interface Sim<', 'pointer: Point | null', 'pointer: Point'], /^Sim.setPointer\(pointer\) has lost null$/],
    [
      ['interface SimOptions<', 'maxPixels?: number | undefined', 'maxPixels?: number'],
      /maxPixels has lost undefined$/,
    ],
    [['declare function prop(', '): Prop', '): Value<number>'], /prop\(\) was Prop, and is Value<number>$/],
    [['interface Nearest', 'id: Value<number>', 'id: Value<boolean>'], /^Nearest.id was Value<number>/],
    // Required.
    [
      ['interface SwarmOptions<', 'readonly count?', 'readonly era: number;\n    readonly count?'],
      /^SwarmOptions.era is new and required$/,
    ],
    [['interface FieldOptions', 'size?', 'size'], /^FieldOptions.size is now required$/],
    [['interface Planner', 'sees?', 'cost(): number;\n    sees?'], /^Planner.cost is new and required$/],
    [
      ['declare function createSim<', 'options?', 'options'],
      /createSim( needs more arguments|\(options\) has lost undefined)$/,
    ],
    // Less to rely on.
    [['interface SimStats', 'tick:', 'tick?:'], /^SimStats.tick is now optional$/],
    [
      ['interface Sim<', 'seconds: number): number', 'seconds: number): number | null'],
      /^Sim.advance\(\) may now be null$/,
    ],
    [['interface FlockworkCanvas', 'paused', 'readonly paused'], /^FlockworkCanvas.paused is now read-only$/],
    [['interface Pixels', 'width: number', 'width: any'], /^Pixels.width was number, and is any$/],
    [['type Vec<', 'd.v3f', 'd.v4f'], /was v3f, and is v4f$/],
  ];
  const found = breakingChanges(released, edited(breaks.map(([edit]) => edit)));
  expect
    .soft(breaks.map(([, message]) => message).filter((message) => !found.some((each) => message.test(each))))
    .toEqual([]);
  expect(found.filter((each) => !breaks.some(([, message]) => message.test(each)))).toEqual([]);
});

test('the guard passes additions, and new names for types that are not exported', () => {
  const current = edited([
    ['interface SwarmOptions<', 'readonly count?', 'readonly era?: number;\n    readonly count?'],
    ['interface Sim<', 'destroy()', 'rewind(): void;\n    destroy()'],
    ['interface Sim<', 'step(ticks?: number)', 'step(ticks?: number | bigint, quietly?: boolean)'],
    ['interface SimStats', 'readonly tick', 'readonly age: number;\n    readonly tick'],
    ['interface FrameParams', 'readonly tick', 'readonly lag: number;\n    readonly tick'],
    ['interface SteeringOptions', "'sum'", "'sum' | 'mean'"],
    ['interface SteeringOptions', 'seed?: number', 'seed?: Tunable'],
    ['interface Nearest', 'readonly id', 'readonly kind: Value<number>;\n    readonly id'],
    ['type Target', '= Place', '= HTMLElement | Place'],
    ['declare const Boids', '"arrow"', '"arrow" | "fish"'],
    ['declare const Boids', 'whim', 'mood: number;\n    whim'],
    ['declare function prop(', 'declare', 'declare function prop(key: number): Prop;\ndeclare'],
    ['export declare namespace flockwork ', 'wander,', 'wander,\n        wander as roam,'],
  ]);
  expect(
    breakingChanges(released, current.replaceAll(/\bNature\b/g, 'Habits').replaceAll(/\bGiven\b/g, 'Chosen')),
  ).toEqual([]);
});
