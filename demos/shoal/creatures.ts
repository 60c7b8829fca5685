import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  InstancedBufferAttribute,
  InstancedMesh,
  Mesh,
} from 'three';
import { underwater } from './sea.ts';

interface Build {
  readonly length: number;
  /** From the nose back, in lengths: z, half the height and half the width. */
  readonly rings: readonly (readonly [number, number, number])[];
  readonly sides: number;
  /** Triangles, as three times x, y and z. */
  readonly fins: readonly (readonly number[])[];
  readonly back: string;
  readonly belly: string;
}

/** A body that faces +z, as a handle should, and is dark above and pale below. */
function body({ length, rings, sides, fins, back, belly }: Build): BufferGeometry {
  const [points, colors, faces] = [[] as number[], [] as number[], [] as number[]];
  rings.forEach(([z, tall, wide], ring) => {
    for (let side = 0; side < sides; side++) {
      const angle = (side / sides) * 2 * Math.PI;
      points.push(Math.sin(angle) * wide, Math.cos(angle) * tall, z);
      colors.push(
        ...new Color(belly).lerp(
          new Color(back),
          Math.min(Math.max(Math.cos(angle) * 1.4 + (sides > 8 ? 1.1 : 0.1), 0), 1),
        ),
      );
      const [here, next] = [ring * sides + side, ring * sides + ((side + 1) % sides)];
      if (ring > 0) faces.push(here, here - sides, next, next, here - sides, next - sides);
    }
  });
  for (const fin of fins) {
    faces.push(...[0, 1, 2].map((corner) => points.length / 3 + corner));
    points.push(...fin);
    colors.push(...[0, 1, 2].flatMap(() => new Color(back).toArray()));
  }
  const geometry = new BufferGeometry().setIndex(faces);
  geometry.setAttribute('position', new Float32BufferAttribute(points, 3));
  geometry.setAttribute('color', new Float32BufferAttribute(colors, 3));
  geometry.computeVertexNormals();
  return geometry.scale(length, length, length);
}

/** A wave that runs down the body and grows towards the tail. */
const swim = (length: number, phase: string): string => `
  float aft = 0.4 - position.z / ${length.toFixed(2)};
  transformed.x += sin(${phase} - aft * 4.5) * aft * aft * ${(length * 0.11).toFixed(3)};`;

export function fishMesh(count: number): InstancedMesh {
  const length = 0.62;
  const geometry = body({
    length,
    sides: 6,
    rings: [
      [0.5, 0, 0],
      [0.36, 0.08, 0.04],
      [0.1, 0.12, 0.055],
      [-0.15, 0.075, 0.035],
      [-0.33, 0.018, 0.008],
    ],
    fins: [
      [0, 0, -0.28, 0, 0.14, -0.52, 0, 0, -0.42],
      [0, 0, -0.28, 0, -0.14, -0.52, 0, 0, -0.42],
    ],
    back: '#4f93b8',
    belly: '#f2fbff',
  });
  const material = underwater(
    { vertexColors: true, side: DoubleSide, specular: '#ffffff', shininess: 30 },
    swim(length, 'clock * 13.0 + float(gl_InstanceID)'),
  );
  const mesh = new InstancedMesh(geometry, material, count);
  mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(count * 3).fill(1), 3);
  mesh.frustumCulled = false;
  return mesh;
}

export function sharkMesh(): Mesh {
  const length = 6;
  const geometry = body({
    length,
    sides: 14,
    rings: [
      [0.45, 0, 0],
      [0.42, 0.022, 0.03],
      [0.35, 0.052, 0.056],
      [0.24, 0.078, 0.073],
      [0.1, 0.088, 0.077],
      [-0.05, 0.075, 0.064],
      [-0.2, 0.048, 0.04],
      [-0.32, 0.024, 0.02],
      [-0.41, 0.012, 0.008],
    ],
    fins: [
      [0, 0.07, 0.15, 0, 0.21, -0.01, 0, 0.06, 0],
      [0, 0.03, -0.21, 0, 0.08, -0.28, 0, 0.02, -0.27],
      [0, 0, -0.35, 0, 0.2, -0.56, 0, -0.01, -0.46],
      [0, 0.01, -0.37, 0, -0.12, -0.51, 0, 0, -0.46],
      ...[-1, 1].map((side) => [0.05 * side, -0.03, 0.23, 0.25 * side, -0.13, 0.05, 0.05 * side, -0.04, 0.11]),
      ...[-1, 1].map((side) => [0.02 * side, -0.04, -0.12, 0.08 * side, -0.09, -0.2, 0.02 * side, -0.03, -0.19]),
    ],
    back: '#36434f',
    belly: '#e9f1f2',
  });
  return new Mesh(
    geometry,
    underwater({ vertexColors: true, side: DoubleSide, shininess: 18 }, swim(length, 'clock * 4.5')),
  );
}
