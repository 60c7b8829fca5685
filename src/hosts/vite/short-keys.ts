import { isParam, isResource, itemsIn, rewriteItems, type Plain } from './items.ts';

/** The uniforms that JavaScript asks for by name. */
const NAMED = ['params', 'straight'];

/** Gives each name a short one, in the order that they are met. None is an input or a key of the runtime's. */
function namer(): (name: string) => string {
  const names = new Map<string, string>();
  return (name) => {
    const at = names.size;
    if (!names.has(name)) names.set(name, String.fromCharCode(97 + (at % 26)) + (Math.floor(at / 26) || ''));
    return names.get(name)!;
  };
}

/** Renames params and uniforms. A param outlives a recompile, so it has one name in all of a definition's Programs. */
export function shortenKeys(programs: readonly Plain[]): Plain[] {
  const paramName = namer();
  const renameParam = (item: unknown): unknown => (isParam(item) ? paramName(item) : item);
  return programs.map((program) => {
    const inputs = Object.fromEntries(
      Object.entries(program.inputs).map(([name, formula]) => [renameParam(name), formula]),
    );
    return withShortUniforms(rewriteItems({ ...program, inputs }, renameParam));
  });
}

/** Equal uniforms become one, unless a driver may write to them. */
function withShortUniforms(program: Plain): Plain {
  const written = itemsIn(program.drivers, isResource).map(({ key }) => key);
  const shortName = namer();
  const keys = new Map(
    program.uniforms.map(({ key, ...content }) => [
      key,
      NAMED.includes(key) ? key : shortName(written.includes(key) ? key : JSON.stringify(content)),
    ]),
  );
  const uniforms = new Map(program.uniforms.map((spec) => [keys.get(spec.key)!, spec]));
  return rewriteItems({ ...program, uniforms: [...uniforms].map(([key, spec]) => ({ ...spec, key })) }, (item) =>
    isResource(item) && item.kind === 'uniform' ? { ...item, key: keys.get(item.key) ?? item.key } : item,
  );
}
