import { copyData, mapItems } from '../../common/json.ts';
import { needsPage, PropValues, type AnyProps } from '../../common/props.ts';
import type { Definition } from '../../runtime/definition.ts';
import { resolveColor } from './css-colors.ts';
import type { Player } from './player.ts';

/** The props of a view. Its simulation stores them, and this does while there is none. It also knows which colours follow the page. */
export interface ViewProps {
  /** The values to run with. Until there has been a simulation, it lacks the defaults, which may depend on the GPU. */
  values(): Readonly<AnyProps>;
  /** A bad value throws, and changes nothing. */
  set(asked: AnyProps): void;
  /** The colours, as they were asked for, whose value on the page has changed since they were last looked up. */
  changedColors(): AnyProps[];
  /** Hands the props to a new simulation; or, given none, takes them back at their full count. */
  handTo(player?: Player): void;
}

export function viewProps({ name, props: specs }: Definition, canvas: HTMLCanvasElement | undefined): ViewProps {
  const colors = new Map<string, [css: string, found: string]>();
  let held: AnyProps = {};
  let player: Player | undefined;
  const values = (): AnyProps => player?.sim.props ?? held;

  return {
    values,
    set(asked) {
      const found: Record<string, string> = {};
      let changes = asked;
      for (const key in asked) {
        const css = asked[key];
        if (canvas && specs[key] && needsPage(specs[key], css))
          changes = { ...changes, [key]: (found[key] = resolveColor(canvas, css)) };
      }
      if (player) player.sim.set(changes);
      else {
        PropValues.defaults(name, specs).with(changes);
        held = { ...held, ...(mapItems(changes, copyData) as AnyProps) };
      }
      for (const key in asked) {
        if (found[key]) colors.set(key, [asked[key] as string, found[key]]);
        else colors.delete(key);
      }
      if ('count' in asked) player?.adaptive?.countAsked();
    },
    changedColors: () =>
      [...colors].flatMap(([key, color]) => {
        const [css, before] = color;
        color[1] = resolveColor(canvas!, css);
        return color[1] === before ? [] : [{ [key]: css }];
      }),
    handTo(next) {
      held = player?.adaptive?.askedProps() ?? values();
      player = next;
      // They may have changed while it was compiling.
      next?.sim.set(held);
    },
  };
}
