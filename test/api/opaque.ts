/**
 * Types that users only pass along. The guard sees their name and type parameters, and none of their members.
 * If one is renamed, map its new name to the released one.
 */
export const HANDLES: Record<string, string> = {
  Action: 'Action',
  AnyVec: 'AnyVec',
  FlowField: 'FlowField',
  Kernel: 'Kernel',
  Look: 'Look',
  Need: 'Need',
  Prop: 'Prop',
  BakedStep: 'Step',
  Step: 'Step',
  TreeNode: 'TreeNode',
  Value: 'Value',
  // It is no handle, but has gained an arm for tuples. `released-program.ts` checks what it makes of released props.
  Widened: 'Widened',
};

/** Alternatives in a parameter's type that users have no way to make. The guard reads them as `never`. */
export const INNER = new Set(['Address', 'FieldTables']);

/** Members of public types that only the library reads. `*` stands for any type. */
export const HIDDEN = new Set([
  '*.[Symbol.toStringTag]',
  '*.table',
  '*.under',
  'Field.colors',
  'Field.rules',
  'GoalField.constructor',
  'GoalField.lastDistance',
  'Layout.roster',
  'Mover.locate',
  'NavGrid.constructor',
  'Nearest.slot',
  'ShapeField.needs',
  'ShapeField.rotates',
]);

/** Types that functions take, but only the library makes. Like handles, they may gain a required member. */
export const MADE_BY_LIBRARY = new Set([
  'AgentSystem',
  'ComposeContext',
  'Field',
  'FrameParams',
  'GoalField',
  'HeightMap',
  'Mover',
  'NavGrid',
  'Nearest',
  'ShapeField',
  'Sim',
  'SteeringAgent',
  'View',
]);

/** What the member that stands for a handle's insides begins with. */
export const BRAND = 'opaque ';
