import { aspect, computed, d, formation, param, part, prop, shapesProp, sprites, type Look } from 'flockwork';
import type { Force, ImageSource, PropSpec, RawImage } from 'flockwork/std';

type Picture = ImageSource | RawImage | null;

const { transform, load } = shapesProp();

/** It is undefined while there is no picture, as the other shape props are. */
export const picture: PropSpec<Picture> = {
  default: null,
  transform: (source) => (source ? transform!(source) : undefined),
  load: (checked, context) => checked && load!(checked, context),
  compileTimeWhen: (from, to) => !from !== !to,
  variants: ['picture.svg'],
  description: 'A logo or a photo, to form in its own colours.',
};

const formed = formation(prop('picture'), {
  size: [computed([aspect], (width) => Math.min(1.5, 0.88 * width)), 0.76],
  stiffness: 30,
  colors: [prop('colorA'), prop('colorB')],
});

/** It also keeps the column of `force.fill`, since every shape must have the same columns. */
export const toPicture: Force = part({
  name: 'toPicture',
  inputs: { formed, place: part({ name: 'noPlace', store: 'place', type: d.vec2u, value: 'return vec2u();' }) },
  force: 'return input.formed;',
});

export function pictureLayer(shape: 'dot' | 'square' | 'glow'): Look {
  const radius = part({
    name: 'dotRadius',
    inputs: { spacing: formed.spacing, scale: param('fitted') },
    type: d.f32,
    value: 'return 0.42 * input.spacing * input.scale;',
  });
  return sprites({ shape, radius, size: prop('size'), color: formed.color, facing: 'upright' });
}
