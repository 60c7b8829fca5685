const warned = new Set<string>();

/** Logs a warning, unless the same one has been logged before. */
export function warnOnce(message: string): void {
  if (!warned.has(message)) console.warn(message);
  warned.add(message);
}
