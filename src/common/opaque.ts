/**
 * What Vue and Svelte keep as it is in their reactive state: Vue goes by the tag, and Svelte by the prototype.
 * Anything else they wrap in a Proxy, which has no private fields and is not the object that it stands for.
 */
export class Opaque {
  get [Symbol.toStringTag](): string {
    return 'flockwork';
  }
}

/** Makes an object literal `Opaque`. */
export const opaque = <Type extends object>(literal: Type): Type => Object.setPrototypeOf(literal, Opaque.prototype);
