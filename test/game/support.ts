import { createSteering, type SteeringOptions } from 'flockwork/game';
import { device, liveSims } from '../support/gpu.ts';
import { scene } from './scene.ts';

/** A steering that is destroyed after the test, with the errors that it reported. */
export async function open(options: SteeringOptions = {}) {
  const errors: string[] = [];
  const steering = await createSteering(device, { onError: ({ message }) => errors.push(message), ...options });
  liveSims.push(steering);
  return Object.assign(steering, { errors });
}

export async function openScene(seed?: number) {
  const opened = await scene(device, seed);
  liveSims.push(opened.steering);
  return opened;
}

/** Lets the GPU catch up, as the time between frames would. */
export async function nextFrame() {
  await device.queue.onSubmittedWorkDone();
  await new Promise((resolve) => setTimeout(resolve));
}

export const axes = ({ x, y, z }: { x: number; y: number; z?: number }) => (z === undefined ? [x, y] : [x, y, z]);
