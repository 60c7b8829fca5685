export { chromiumLaunchOptions, findChromium } from './chromium.ts';
export { nodeDevice, nodeGpu, type NodeGpuOptions } from './node-gpu.ts';
