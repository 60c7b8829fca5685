import { heightMap } from 'flockwork/game';
import {
  BackSide,
  DirectionalLight,
  HemisphereLight,
  IcosahedronGeometry,
  Mesh,
  MeshPhongMaterial,
  PlaneGeometry,
  Scene,
  ShaderMaterial,
  SphereGeometry,
  type MeshPhongMaterialParameters,
} from 'three';

/** Seconds, for every shader. */
export const clock = { value: 0 };

export const seabed = heightMap({
  cols: 121,
  rows: 121,
  cell: 1.5,
  origin: { x: -90, z: -90 },
  height: (x, z) => 0.9 * Math.sin(x * 0.17 + Math.cos(z * 0.11) * 2) + 0.6 * Math.sin(z * 0.23 + x * 0.05) - 1.5,
});

export const ROCKS = [
  [-12, -8, 3.4],
  [-8.5, -10, 1.8],
  [13, -5, 2.6],
  [10, 7, 1.3],
  [-5, 9, 1.1],
  [3, -17, 3.8],
  [-30, -22, 6],
  [32, -18, 5],
  [24, 30, 6],
  [-28, 26, 4.5],
].map(([x = 0, z = 0, radius = 1]) => ({ pos: { x, y: seabed.at(x, z) + radius * 0.2, z }, radius }));

/** The colour of open water along a ray, with shafts of sun; and the net of light that waves cast. In sRGB. */
const WATER = `
uniform float clock;
vec3 water(vec3 ray) {
  vec3 color = mix(vec3(0.01, 0.1, 0.19), vec3(0.03, 0.27, 0.42), smoothstep(-0.45, 0.1, ray.y));
  color = mix(color, vec3(0.16, 0.58, 0.7), smoothstep(0.05, 0.85, ray.y));
  vec2 around = normalize(ray.xz - ray.y * vec2(0.25, 0.1) + 1e-5);
  float shafts = sin(around.x * 23.0 + clock * 0.3) * sin(around.y * 17.0 + around.x * 9.0 - clock * 0.23);
  return color + vec3(0.07, 0.13, 0.12) * smoothstep(-0.2, 1.0, shafts) * smoothstep(-0.1, 0.5, ray.y);
}
float caustics(vec2 place) {
  place += 0.7 * sin(place.yx * 1.1 + clock * 0.7) + 0.35 * sin(place.yx * 2.3 - clock * 0.9);
  return pow(1.0 - min(abs(sin(place.x * 1.3) + sin(place.y * 1.5) + sin(place.x + place.y + clock * 0.4)) * 0.6, 1.0), 6.0);
}`;

/** A material that fades into the water and catches the light of the waves. `bend` is GLSL that may move `transformed`. */
export function underwater(options: MeshPhongMaterialParameters, bend = ''): MeshPhongMaterial {
  const material = new MeshPhongMaterial(options);
  material.customProgramCacheKey = () => bend;
  material.onBeforeCompile = (shader) => {
    shader.uniforms['clock'] = clock;
    shader.vertexShader = `uniform float clock;\nvarying vec3 place;\n${shader.vertexShader}`.replace(
      '#include <project_vertex>',
      `${bend}\n#include <project_vertex>\nplace = cameraPosition + mvPosition.xyz * mat3(viewMatrix);`,
    );
    shader.fragmentShader = `varying vec3 place;\n${WATER}\n${shader.fragmentShader}`.replace(
      '#include <fog_fragment>',
      `float upward = max((normal * mat3(viewMatrix)).y, 0.0);
      gl_FragColor.rgb *= 1.0 + 0.45 * upward * caustics(place.xz * 0.9);
      float haze = 1.0 - exp(-pow(distance(place, cameraPosition) / 36.0, 2.0));
      gl_FragColor.rgb = mix(gl_FragColor.rgb, water(normalize(place - cameraPosition)), haze);`,
    );
  };
  return material;
}

export function seaScene(): Scene {
  const openWater = new ShaderMaterial({
    side: BackSide,
    uniforms: { clock },
    vertexShader:
      'varying vec3 ray; void main() { ray = position - cameraPosition; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }',
    fragmentShader: `varying vec3 ray; ${WATER}\nvoid main() { gl_FragColor = vec4(water(normalize(ray)), 1.0); }`,
  });

  const sand = new PlaneGeometry(180, 180, 120, 120).rotateX(-Math.PI / 2);
  const corners = sand.getAttribute('position');
  for (let at = 0; at < corners.count; at++) corners.setY(at, seabed.at(corners.getX(at), corners.getZ(at)));
  sand.computeVertexNormals();

  const stone = underwater({ color: '#2d5560', flatShading: true, shininess: 2 });
  const rocks = ROCKS.map(({ pos, radius }) => {
    const shape = new IcosahedronGeometry(1, 2);
    const points = shape.getAttribute('position');
    for (let at = 0; at < points.count; at++) {
      const [x, y, z] = [points.getX(at), points.getY(at), points.getZ(at)];
      const size = radius * (0.88 + 0.12 * Math.sin(x * 5 + pos.x) * Math.sin(y * 4 + z * 6 + pos.z));
      points.setXYZ(at, pos.x + x * size, pos.y + y * size, pos.z + z * size);
    }
    return new Mesh(shape, stone);
  });

  const sun = new DirectionalLight('#e2fbff', 2.4);
  sun.position.set(0.3, 1, 0.25);
  return new Scene().add(
    sun,
    new HemisphereLight('#9fe3ff', '#3b7f99', 1.7),
    new Mesh(new SphereGeometry(200, 24, 12), openWater),
    new Mesh(sand, underwater({ color: '#417b80', shininess: 2 })),
    ...rocks,
  );
}
