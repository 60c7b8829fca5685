// A `?compiled` module calls this in the page.
import { isSame } from '../../common/json.ts';
import type { LoadContext } from '../../common/props.ts';
import { fetchRest, type Programs } from './precompiled.ts';

type Load = (value: unknown, place?: LoadContext) => Promise<unknown> | undefined;

/** Stands for a prop's `load`, which is at `index` in the script once that is fetched, and has no work for `usual`. */
export function fetchedLoad(programs: Programs, index: number, usual: unknown): Load {
  const load: Load = (value, place) => {
    if (programs.all) return (programs.all.script[index] as Load)(value, place);
    return isSame(value, usual) ? undefined : fetchRest(programs)!.then(() => load(value, place) ?? value);
  };
  return load;
}
