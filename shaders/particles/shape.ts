import {
  agentFrame,
  imageOutline,
  shapeField,
  swarmLayout,
  textOutline,
  type d,
  type FlatShape,
  type ImageSource,
  type LoadContext,
  type Outline,
  type PropSpec,
  type RawImage,
  type ShapeField,
  type SolidShape,
} from 'flockwork/std';
import { radians } from '../common/props.ts';
import { picture } from './picture.ts';

/** Lengths are in canvas heights, and angles in degrees. */
interface Sizes {
  /** Default 0.35. */
  readonly radius?: number;
  /** Of a polygon, star or flower. Default 5. */
  readonly sides?: number;
  /** Swells the shape, rounding its corners. Default 0. */
  readonly rounding?: number;
  /** The notch of a star, the hole of a ring, the arm of a cross, as a share of the radius. Default 0.5. */
  readonly innerRatio?: number;
  /** Of a flat shape, clockwise. */
  readonly rotation?: number;
  /** Half the height of an oblong shape. Default 0.6 × the radius. */
  readonly height?: number;
  /** The bite of a crescent, the lean of a parallelogram. Default 0.4 × the radius. */
  readonly offset?: number;
  /** The sweep of an arc. Default 270. */
  readonly aperture?: number;
  readonly rotX?: number;
  readonly rotY?: number;
  readonly rotZ?: number;
}

/** What a swarm fills. The prop also takes its JSON, or a bare type. */
export type ParticleShape = Sizes &
  (
    | { readonly type: FlatShape | SolidShape }
    | { readonly type: 'text'; readonly text: string; readonly font?: string }
    /** Its opaque parts, or whatever differs from its border. A string is a URL or the text of an SVG. */
    | { readonly type: 'image'; readonly source: ImageSource | RawImage }
    /** A signed distance from `p`, as WGSL or a `'use gpu'` function. It must lie within `radius` (default 0.5). */
    | { readonly type: 'custom'; readonly distance: string | ((p: d.v3f) => number) }
  );

/** A checked shape. A mask has its outline once it has loaded. */
type Shape = ParticleShape & { readonly outline?: Outline };

const SIZES = [
  'radius',
  'sides',
  'rounding',
  'innerRatio',
  'rotation',
  'height',
  'offset',
  'aperture',
  'rotX',
  'rotY',
  'rotZ',
];
const CONTENT: Record<string, string[]> = { text: ['text', 'font'], image: ['source'], custom: ['distance'] };
const ANALYTIC: readonly string[] = [...shapeField.solidShapes(), ...shapeField.flatShapes()];
/** The box that text and pictures are fitted to. */
const MASK_BOX = { width: 1.5, height: 0.76 };

function toShape(given: ParticleShape | string): Shape {
  let shape: unknown = given;
  if (typeof given === 'string') shape = given.trimStart().startsWith('{') ? JSON.parse(given) : { type: given };
  const { type, ...rest } = (shape ?? {}) as Record<string, unknown> & { type: string };
  const types = [...ANALYTIC, ...Object.keys(CONTENT)];
  if (!types.includes(type))
    throw new RangeError(`The type is ${JSON.stringify(type)}. Choose one of ${types.join(', ')}.`);
  const [needed, ...optional] = CONTENT[type] ?? [];
  if (needed && !rest[needed]) throw new TypeError(`A shape of type "${type}" needs its "${needed}".`);
  for (const [key, value] of Object.entries(rest)) {
    if (key === needed || optional.includes(key) || value === undefined) continue;
    if (!SIZES.includes(key))
      throw new TypeError(
        `A shape of type "${type}" has no ${JSON.stringify(key)}. It has: ${[...(CONTENT[type] ?? []), ...SIZES].join(', ')}.`,
      );
    if (!Number.isFinite(value) || (key === 'radius' && (value as number) <= 0)) {
      throw new RangeError(
        `"${key}" is ${JSON.stringify(value)}. Give a finite number${key === 'radius' ? ' above 0' : ''}.`,
      );
    }
  }
  return shape as Shape;
}

function load(shape: Shape | undefined, context?: LoadContext): Promise<Shape> | undefined {
  if (shape?.type !== 'text' && shape?.type !== 'image') return undefined;
  const outline =
    shape.type === 'text'
      ? textOutline(shape.text, { ...MASK_BOX, font: shape.font, canvas: context?.canvas })
      : imageOutline(shape.source, MASK_BOX);
  return outline.then((loaded) => ({ ...shape, outline: loaded }));
}

const codeOf = (shape: Shape): unknown =>
  shape.type === 'custom' ? shape.distance : shape.type.replace('text', 'image');
const comesOrGoes = (from: string, to: string): boolean => !from !== !to;

/** A picture fits itself to the canvas, so to the camera it is a flat shape that always fits. */
const FITTED: Shape = { type: 'circleSDF', radius: 1e-3 };

/** Five ways to give a shape. The first that is not empty counts: picture, text, shapeSdfUrl, shapeType, shape. */
export const shapeProps = {
  text: {
    default: '',
    transform: (text) => (text.trim() ? { type: 'text', text } : undefined),
    load,
    compileTimeWhen: (from, to) => comesOrGoes(from.trim(), to.trim()),
    variants: ['words'],
    description: 'Words to spell out.',
    ui: { type: 'text', label: 'Text' },
  } satisfies PropSpec<string> as PropSpec<string>,
  shapeSdfUrl: {
    default: '',
    transform: (source) => (source ? { type: 'image', source } : undefined),
    load,
    compileTimeWhen: comesOrGoes,
    variants: ['picture.svg'],
    description: 'The URL of an SVG or image whose silhouette is filled.',
    ui: undefined,
  } satisfies PropSpec<string> as PropSpec<string>,
  shapeType: {
    default: '',
    choices: ['', ...ANALYTIC],
    compileTime: true,
    description: 'Replaces the type of `shape`, keeping its sizes.',
    ui: {
      type: 'select',
      label: 'Shape',
      options: ['', ...ANALYTIC].map((value) => ({ value, label: value || 'default' })),
    },
  } satisfies PropSpec<string> as PropSpec<string>,
  shape: {
    default: { type: 'sphere3D', radius: 0.35 },
    transform: toShape,
    load,
    compileTimeWhen: (from, to) => codeOf(toShape(from)) !== codeOf(toShape(to)),
    variants: [...ANALYTIC, { type: 'text', text: 'words' }],
    description: 'What the swarm fills. A change morphs it.',
  } satisfies PropSpec<ParticleShape | string> as PropSpec<ParticleShape | string>,
  picture,
};

/** `props` have been through their transforms, which make shapes of them. */
export function chosenShape(props: Readonly<Record<keyof typeof shapeProps, unknown>>): Shape {
  if (props.picture) return FITTED;
  const [shape, type] = [props.shape as Shape, props.shapeType as FlatShape | ''];
  return ((props.text ?? props.shapeSdfUrl) as Shape | undefined) ?? (type ? { ...shape, type } : shape);
}

export const isSolid = ({ type }: Shape): boolean => type.endsWith('3D') || type === 'custom';

/** It reads no prop that another overrides, so that there are fewer combinations to precompile. */
export function fieldFor(props: Parameters<typeof chosenShape>[0]): ShapeField {
  const shape = (props.text ??
    props.shapeSdfUrl ??
    (props.shapeType ? { type: props.shapeType } : props.shape)) as Shape;
  if (shape.type === 'text' || shape.type === 'image') return shapeField.svgExtruded(swarmLayout);
  if (shape.type === 'custom') return shapeField.custom(swarmLayout, shape.distance);
  return isSolid(shape)
    ? shapeField.analytic3d(swarmLayout, shape.type as SolidShape)
    : shapeField.analyticExtruded(swarmLayout, shape.type as FlatShape);
}

/** A shape that is not text or a picture never reads its outline. */
const NO_OUTLINE = new Float32Array(4);

/** Half the sides of a box around the shape, across and up. */
export function halfSizeOf(shape: Shape): readonly [number, number] {
  if (shape.outline) return shape.outline.halfSize;
  const { radius = shape.type === 'custom' ? 0.5 : 0.35, rounding = 0, rotation = 0, height = radius * 0.6 } = shape;
  const reach = Math.max(radius, height) * (rotation === 0 ? 1 : Math.SQRT2) + Math.max(rounding, 0);
  return [reach, reach];
}

export const turnOf = ({ rotX = 0, rotY = 0, rotZ = 0 }: Shape): Record<'x' | 'y' | 'z', number> => ({
  x: radians(rotX),
  y: radians(rotY),
  z: radians(rotZ),
});

/** The field's params, and half the sides of a box around it. */
export function shapeParams(shape: Shape, depth: number): Record<string, number | ArrayLike<number>> {
  const { radius = shape.type === 'custom' ? 0.5 : 0.35, rounding = 0, rotation = 0 } = shape;
  const { sides = 5, innerRatio = 0.5, height = radius * 0.6, offset = radius * 0.4, aperture = 270 } = shape;
  const [boxX, boxY] = halfSizeOf(shape);
  // Thin strokes as deep as a solid would blur into each other in perspective.
  const halfDepth = Math.max(depth, 0.002) * (shape.outline ? 0.15 : 0.5);
  return {
    outline: shape.outline?.distances ?? NO_OUTLINE,
    rot: agentFrame.rotationColumns(turnOf(shape)),
    halfDepth,
    saRadius: radius,
    saSides: Math.round(sides),
    saRounding: rounding,
    saInnerRatio: innerRatio,
    saRotation: radians(rotation % 360),
    saHeight: height,
    saOffset: offset,
    saAperture: radians(aperture),
    boxX,
    boxY,
    boxZ: isSolid(shape) ? boxX : halfDepth,
  };
}
