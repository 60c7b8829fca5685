import { mapItems } from '../../common/json.ts';
import type { PropSpec } from '../../common/props.ts';
import type { Definition } from '../../runtime/definition.ts';

/** A definition without what only an editor of its props reads. */
export function withoutHints({ description: _description, ...definition }: Definition): Definition {
  return { ...definition, props: mapItems(definition.props, leanSpec as never) as Definition['props'] };
}

/** It keeps what tells a colour from other text, and what `parseProps` reads. */
function leanSpec({ description: _description, ui, ...spec }: PropSpec<unknown>): object {
  const kept = {
    ...(ui?.type === 'color' && { type: ui.type }),
    ...(ui?.max !== undefined && { max: ui.max }),
    ...(ui?.options && !spec.choices && { options: ui.options.map(({ value }) => ({ value })) }),
  };
  return Object.keys(kept).length > 0 ? { ...spec, ui: kept } : spec;
}
