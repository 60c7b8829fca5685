import { checkKeys } from '../common/check.ts';
import type { ChildSource, NestedEffect } from './child.ts';
import type { Controls, Replace } from './controls.ts';
import { checkDefinition } from './definition.ts';
import type { Child, Controlled, Engine } from './engine.ts';
import { Blit } from './gpu/blit.ts';
import { internals } from './internals.ts';
import { pictureChild, type Painter } from './picture-child.ts';
import { startSimulation } from './start.ts';

/** The key under which a new child replaces one that is loading. No prop can have it. */
const CHILD = '';

/** Gives a simulation that is starting its child. */
export async function giveFirstChild(controls: Controls, source: ChildSource | null): Promise<void> {
  takeUp(controls, await openChild(controls, source));
}

/**
 * Takes up a child once it has loaded. Frames and changes of props carry on meanwhile. Later tasks wait for it, if it
 * is `ordered`, until another child replaces it with no tick between.
 */
export async function setChild(controls: Controls, source: ChildSource | null, ordered: unknown = true): Promise<void> {
  const { replaceable } = controls;
  const loading = openChild(controls, source);
  for (const replace of replaceable) replace([CHILD]);
  let abandon!: () => void;
  const abandoned = new Promise<undefined>((resolve) => (abandon = () => resolve(undefined)));
  const replace: Replace = (keys) => {
    if (keys.includes(CHILD)) abandon();
  };
  const outcome = Promise.race([abandoned, loading]).finally(() => replaceable.delete(replace));
  const apply = (child: Child | null | undefined): void => {
    if (child === undefined) loading.then((unused) => unused?.destroy()).catch(() => {});
    else takeUp(controls, child);
  };
  let queued: Promise<void> | undefined;
  const enqueue = (): void => {
    controls.queueChild = undefined;
    queued = controls.add(() => outcome.then(apply, () => {}));
  };
  replaceable.add(replace);
  controls.queueChild = ordered === false ? undefined : enqueue;
  try {
    const child = await outcome;
    if (!queued) controls.command(() => apply(child));
  } catch (error) {
    if (!controls.destroyed) throw error;
  } finally {
    if (controls.queueChild === enqueue) controls.queueChild = undefined;
  }
  await queued;
}

function takeUp({ engine, destroyed }: Controls, child: Child | null): void {
  if (destroyed) return child?.destroy();
  const { recorder, backdrop, requested } = engine;
  if (!child && requested.child) {
    backdrop.resize([1, 1]);
    recorder.fill(backdrop.texture());
  }
  recorder.submit();
  requested.child?.destroy();
  engine.request({ child });
}

async function openChild({ engine, simulation }: Controls, source: ChildSource | null): Promise<Child | null> {
  if (source === null) return null;
  const { recorder, backdrop, settings } = engine;
  let painter: Painter;
  if (typeof source === 'object' && 'simulation' in source) painter = await effectChild(engine, { definition: source });
  else if (typeof source === 'object' && 'definition' in source) painter = await effectChild(engine, source);
  else painter = await pictureChild(recorder, source, settings.childFit);

  const blits: Partial<Record<GPUTextureFormat, Blit>> = {};
  function showAlone(target: GPUTexture, straight?: boolean): void {
    (blits[target.format] ??= new Blit(recorder, backdrop, target.format)).draw(target, 1, 1, straight);
  }
  let painted = false;
  return {
    engine: painter.engine,
    tick: () => painter.tick?.(),
    paint(lag) {
      const blank = backdrop.resize(engine.fitCanvas()) || !painted;
      painted = true;
      painter.paint(backdrop.texture(), lag, blank);
    },
    showAlone: simulation.fragment?.fallback === 'child' ? showAlone : undefined,
    destroy: () => painter.destroy(),
  };
}

/** Another simulation, which ticks with its parent, shares its submits and feels its pointer. */
async function effectChild(parent: Engine, nested: NestedEffect): Promise<Painter> {
  checkKeys('The child', 'option', nested, ['definition', 'props', 'child']);
  const { recorder, settings, requested } = parent;
  const controls = await startSimulation(
    { recorder, settings, size: requested.size, pixelRatio: requested.pixelRatio, format: 'rgba8unorm' },
    checkDefinition(nested.definition),
    nested.props ?? {},
    (starting) => giveFirstChild(starting, nested.child ?? null),
  );
  const { engine } = controls;
  internals.set(engine, controls);
  let [ticks, paintedAt, paintedIn] = [0, NaN, NaN];
  const follow = ({ size, pixelRatio, pointer }: Controlled): void => {
    const own = engine.requested;
    if (size !== own.size || pixelRatio !== own.pixelRatio || pointer !== own.pointer)
      engine.request({ size, pixelRatio, pointer });
  };

  return {
    engine,
    tick() {
      const { clicks } = parent.requested;
      follow(parent.requested);
      if (clicks.length > 0) engine.request({ clicks });
      engine.tick();
      ticks++;
    },
    paint(target, lag, blank) {
      const { submits } = recorder;
      if (paintedAt === ticks - lag && paintedIn === submits && !blank && engine.program) return;
      follow(parent.requested);
      engine.settle();
      engine.draw(lag);
      engine.present(target);
      paintedAt = ticks - lag;
      paintedIn = submits;
    },
    destroy: () => engine.destroy(),
  };
}
