export interface Fault {
  readonly message: string;
  /** From 1, if the error quotes a line that can be told from the others. */
  readonly line: number | undefined;
}

/** The generated code may number a helper's name, and indents differently. */
const essence = (line: string): string => line.replaceAll(/_\d+\b|\s/g, '');

/** Finds where in the visitor's code a compile error lies, from the line that it quotes last. */
export function locate(error: string, code: string): Fault {
  const [, message = error, quoted] = /does not compile\. In [^:]*: ([^]*)\n {4}(.*)$/.exec(error) ?? [];
  if (quoted === undefined) return { message, line: undefined };
  const matches = code.split('\n').flatMap((line, index) => (essence(line) === essence(quoted) ? [index + 1] : []));
  // A lone brace may as well be the one that closes the function.
  const sure = matches.length === 1 && /\w/.test(quoted);
  return {
    message: sure || matches.length === 0 || !/\w/.test(quoted) ? message : `${message}\n${quoted}`,
    line: sure ? matches[0] : undefined,
  };
}
