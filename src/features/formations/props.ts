import { checkKeys } from '../../common/check.ts';
import { copyData } from '../../common/json.ts';
import type { PropSpec } from '../../common/props.ts';
import { loadShapes } from './load-shapes.driver.ts';
import { checkShapes, isBlank, isShapeList, type Shape } from './shapes.driver.ts';

/**
 * A prop that holds a shape, a list of them or null, for `formation(prop(key))`. A change lands once it has loaded.
 *
 * @example
 * swarm({ props: { logo: shapesProp('/logo.svg') }, steer: [formation(prop('logo'))] })
 */
export function shapesProp(shapes: Shape | readonly Shape[] | null = null): PropSpec<Shape | readonly Shape[] | null> {
  // A prop whose default is a string would take only strings.
  const list = shapes === null || isShapeList(shapes) ? shapes : [shapes];
  return { default: copyData(list), transform: checkShapes, load: loadShapes };
}

/**
 * A prop that holds words, for `formation(prop(key))`. They are never taken for a URL, so visitors may type them.
 *
 * @example
 * swarm({ props: { word: textProp('Hello', { font: 'bold Georgia' }) }, steer: [formation(prop('word'))] })
 */
export function textProp(words = '', options: { readonly font?: string } = {}): PropSpec<string> {
  checkKeys('textProp', 'option', options, ['font']);
  const style = { ...options };
  return {
    default: words,
    transform: (text) => checkShapes(isBlank(text) ? null : { text, ...style }),
    load: loadShapes,
  };
}
