/**
 * What Vue and Svelte keep as it is in their reactive state: Vue goes by the tag, and Svelte by the prototype.
 * Anything else they wrap in a Proxy, which has no private fields and is not the object that it stands for.
 */
export class Opaque {
  get [Symbol.toStringTag](): string {
    return 'flockwork';
  }
}

/** An `Opaque` object that inherits these members, as an instance does from its class. So copying it calls no getter. */
export const opaque = <Type extends object>(members: Type): Type =>
  Object.create(Object.setPrototypeOf(members, Opaque.prototype));
