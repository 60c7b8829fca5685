// Only type-checked. Each expected error shows that a type arrived whole, and not as `any`.
import { createSim, mount, parseProps, requestDevice } from 'flockwork';
import { defineElement } from 'flockwork/element';
import { Flockwork } from 'flockwork/react';
import { Boids } from 'flockwork/shaders';
import { force } from 'flockwork/std';
import { freezeAt } from 'flockwork/testing';

defineElement({ Boids });
const view = mount(document.createElement('canvas'), Boids, { props: parseProps(Boids, { count: '1' }) });
// @ts-expect-error A misspelt prop.
view.set({ sped: 1 });
// @ts-expect-error A flag is no text.
document.createElement('flockwork-canvas').paused = 'yes';
// @ts-expect-error A buffer has no such member.
export const length = (await createSim(await requestDevice(), Boids)).buffers().columns['pos']?.buffer.length;
// @ts-expect-error No such force.
export const lift = force.levitation;
// @ts-expect-error No locator.
await freezeAt('canvas', 1);

export const good = (
  <Flockwork
    effect={Boids}
    props={{ agentShape: 'dot' }}
    className="hero"
    onReady={(ready) => ready.set({ speed: 1 })}
  />
);
// @ts-expect-error No such shape.
export const bad = <Flockwork effect={Boids} props={{ agentShape: 'blob' }} />;
