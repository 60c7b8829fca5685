import { calleeOf, fieldsIn, findAll, isDeclaration, usesIn, type Node } from './tree.ts';

/** Whether a shader has what the passes rely on: nothing that uses itself, and no call with too few or too many arguments. */
export function isSound(shader: Node): boolean {
  const globals = new Map(shader.parts.filter(isDeclaration).map((each) => [each.text, each]));
  function usesItself(declaration: Node): boolean {
    const reached = new Set(usesIn(declaration).keys());
    for (const name of reached)
      if (globals.has(name)) for (const next of usesIn(globals.get(name)!).keys()) reached.add(next);
    return reached.has(declaration.text);
  }
  function isMiscalled(call: Node): boolean {
    const [callee, count] = [globals.get(calleeOf(call)), call.parts.length - 1];
    return (callee?.kind === 'fn' || (callee?.kind === 'struct' && count > 0)) && count !== fieldsIn(callee).length;
  }
  return ![...globals.values()].some(usesItself) && findAll(shader, isMiscalled).length === 0;
}
