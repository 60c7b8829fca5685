import { isSame } from '../../common/json.ts';
import type { PropSpec } from '../../common/props.ts';

/** Whether two values of a prop call for different Programs. */
export const recompiles = ({ compileTime, compileTimeWhen }: PropSpec<unknown>, from: unknown, to: unknown): boolean =>
  compileTime ? !isSame(from, to) : compileTimeWhen!(from, to);
