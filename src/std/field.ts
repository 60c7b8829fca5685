export { dipoleOrRadial } from '../forces/dipole.ts';
export { jitteredGridHome } from '../forces/grid-home.ts';
