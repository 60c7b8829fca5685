import { show } from '../../common/check.ts';
import { maxStorageBytes } from '../../common/device.ts';
import type { Resource } from '../../program/program.ts';
import type { Driver, DriverContext } from '../../runtime/driver.ts';
import { packNetworks, rowsOf } from './network-code.ts';
import { layersOf, shapeOf, type Network } from './network.ts';
import { external } from '../../runtime/externals.ts';

/** The lists that have come through a policy's own prop, with their shape. */
export const checkedLists = new WeakMap<object, string>();

interface Config {
  /** A uniform that holds one network, or a buffer whose first row holds the number of networks. */
  readonly weights: Resource;
  readonly prop: string;
  /** The network to use if the definition lacks the prop. */
  readonly network: Network;
}

/** Uploads a policy's weights whenever its prop gives another list. */
export function networkDriver(context: DriverContext, { weights, prop, network }: Config): Driver {
  const given = context.inputs.watch<readonly Network[] | undefined>(`prop.${prop}`);
  const [shape, rows] = [shapeOf(network), rowsOf(layersOf(network))];
  let written: readonly Network[] | undefined | null = null;

  function write(networks: readonly Network[]): void {
    if (weights.kind === 'uniform') {
      const uniform = context.uniform(weights.key);
      uniform.f32.set(packNetworks(networks.slice(0, 1)));
      return uniform.changed();
    }
    const most = Math.floor((maxStorageBytes(context.recorder.device) / 16 - 1) / rows);
    if (networks.length > most)
      throw new RangeError(`This device holds ${show(most)} networks of this shape, not ${show(networks.length)}.`);
    const numbers = new Float32Array(4 + networks.length * rows * 4);
    numbers.set([networks.length]);
    numbers.set(packNetworks(networks), 4);
    external(context, weights.key).write(numbers);
  }

  return {
    run() {
      given.update();
      const { value } = given;
      if (value === written) return;
      if (value !== undefined && checkedLists.get(value) !== shape) {
        throw new TypeError(
          `neuralPolicy reads the prop "${prop}", which is not its own. Use policy.props, or rename its \`prop\`.`,
        );
      }
      write(value ?? [network]);
      written = value;
    },
  };
}
