/** Whether a value survives `JSON.stringify`, as functions, images and typed arrays do not. */
export function isJson(value: unknown): boolean {
  if (typeof value !== 'object' || value === null)
    return typeof value !== 'function' && (typeof value !== 'number' || Number.isFinite(value));
  return (
    (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype) && Object.values(value).every(isJson)
  );
}
