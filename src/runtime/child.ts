import type { ImageSource } from '../common/image/decode.ts';
import type { RawImage } from '../common/image/raster.ts';
import type { PublicSimulation } from './simulation.ts';

/** Any definition, whatever its props. */
interface SomeDefinition {
  readonly name: string;
  readonly simulation: PublicSimulation;
}

/** A definition to run as a child, with props and a child of its own. */
export interface NestedEffect {
  readonly definition: SomeDefinition;
  readonly props?: Readonly<Record<string, unknown>>;
  readonly child?: ChildSource;
}

/**
 * The picture under or inside an effect. A video, canvas or GPUTexture (sRGB, premultiplied) is read
 * again every frame. A string is a URL, or the text of an SVG.
 */
export type ChildSource = ImageSource | RawImage | GPUTexture | SomeDefinition | NestedEffect;

export const CHILD_FITS = ['cover', 'contain', 'fill'] as const;
/** As CSS `object-fit`. */
export type ChildFit = (typeof CHILD_FITS)[number];
