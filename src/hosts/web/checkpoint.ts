import { captureState, stateBuffers, type Capture } from '../../runtime/capture.ts';
import { internals } from '../../runtime/internals.ts';
import type { Sim } from '../../runtime/sim.ts';
import { withExtras } from '../../runtime/with-extras.ts';

/** Seconds of play from one copy to the next. */
const INTERVAL = 5;
/** A larger state is not copied, since reading it back would delay a frame. */
const MAX_BYTES = 2 ** 20;

/** A recent copy of a small simulation's state, to carry on from if the device is lost. */
export interface Checkpoint {
  /** Call it after each frame. */
  played(sim: Sim, seconds: number): void;
  /** Gives whether there was a copy that fits. It brings back the props of its time, but not the pointer. */
  restore(sim: Sim): Promise<boolean>;
}

export function createCheckpoint(): Checkpoint {
  let capture: Capture | undefined;
  let age = 0;

  function save(sim: Sim): void {
    const { engine, observe } = internals.get(sim)!;
    const { program, requested } = engine;
    // A child arrives after the start, and a snapshot that needs one is refused without it.
    const alone = program && !program.readsChild && !requested.child?.engine;
    if (alone && stateBuffers(engine).reduce((total, { size }) => total + size, 0) <= MAX_BYTES) {
      // A copy that fails, as it does when the device is lost, leaves the one before.
      observe(async () => (capture = await captureState(engine))).catch(() => {});
    } else capture = undefined;
  }

  return {
    played(sim, seconds) {
      if ((age += seconds) < INTERVAL) return;
      age = 0;
      save(sim);
    },
    async restore(sim) {
      if (!capture) return false;
      try {
        await withExtras(internals.get(sim)!.simulation, ({ sealSnapshot }) => sim.restore(sealSnapshot(capture!)));
      } catch {
        return false;
      }
      sim.setPointer(null);
      return true;
    },
  };
}
