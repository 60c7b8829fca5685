import { isDeclaration, list, node, NONE, rewrite, type Kind, type Node } from './tree.ts';

const TOKEN =
  /[\p{XID_Start}_]\p{XID_Continue}*|0[xX][\da-fA-F.]+(?:[pP][-+]?\d+)?\w*|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\w*|->|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S/gu;
const TAKES_TEMPLATE = /^(array|atomic|ptr|bitcast|vec\d|mat\dx\d|texture_\w+)$/;
/** From the loosest to the tightest. Valid WGSL has brackets wherever its own rules differ from these. */
export const PRECEDENCE = ['||', '&&', '|', '^', '&', '== != < > <= >=', '<< >>', '+ -', '* / %'].map((level) =>
  level.split(' '),
);
const SUMS = PRECEDENCE.findIndex((level) => level.includes('+'));

/** The list of a shader's declarations. Throws a SyntaxError at what it does not know. */
export function parse(code: string): Node {
  const tokens = (withoutComments(code).match(TOKEN) ?? []).toReversed();
  const scopes: Map<string, string>[] = [];
  let locals = 0;

  const peek = (): string => tokens.at(-1) ?? '';
  const accept = (token: string): boolean => peek() === token && !!tokens.pop();
  function take(pattern: string | RegExp = /^[\p{XID_Start}_]/u): string {
    if (typeof pattern === 'string' ? peek() === pattern : pattern.test(peek())) return tokens.pop()!;
    throw new SyntaxError(`Unexpected "${peek()}" in WGSL.`);
  }
  function until(end: string, item: () => Node): Node[] {
    const items: Node[] = [];
    while (!peek().startsWith(end)) {
      items.push(item());
      accept(',');
    }
    // A template's end may be the start of `>>` or `>=`.
    const rest = tokens.pop()!.slice(1);
    if (rest) tokens.push(rest);
    return items;
  }
  function scoped(inside: () => Node): Node {
    scopes.push(new Map());
    const made = inside();
    scopes.pop();
    return made;
  }
  function declare(declaration: Node): Node {
    if (scopes.length === 0) return declaration;
    const text = `$${locals++}`;
    scopes.at(-1)!.set(declaration.text, text);
    return { ...declaration, text };
  }

  const template = (): Node[] => (accept('<') ? until('>', () => expression(SUMS)) : []);
  function name(): Node {
    const word = take();
    const text = scopes.findLast((scope) => scope.has(word))?.get(word) ?? word;
    if (/^(true|false|_|default)$/.test(text)) return node('word', text);
    return node('name', text, ...(TAKES_TEMPLATE.test(text) ? template() : []));
  }
  function operand(): Node {
    if (/^[-!~*&]$/.test(peek())) return node('unary', tokens.pop(), operand());
    let made: Node;
    if (accept('(')) {
      made = expression();
      take(')');
    } else made = /^\.?\d/.test(peek()) ? node('number', tokens.pop()) : name();
    for (;;) {
      if (made.kind === 'name' && accept('(')) made = node('call', '', made, ...until(')', expression));
      else if (accept('[')) made = node('index', '', made, ...until(']', expression));
      else if (accept('.')) made = node('member', take(), made);
      else return made;
    }
  }
  function expression(level = 0): Node {
    if (level === PRECEDENCE.length) return operand();
    let left = expression(level + 1);
    while (PRECEDENCE[level]!.includes(peek())) left = node('binary', tokens.pop(), left, expression(level + 1));
    return left;
  }

  function attributes(): Node {
    const found: Node[] = [];
    while (accept('@')) {
      const text = take();
      const argument = /^(builtin|interpolate|diagnostic)$/.test(text) ? () => node('word', take()) : expression;
      found.push(node('attribute', text, ...(accept('(') ? until(')', argument) : [])));
    }
    return list(found);
  }
  function field(): Node {
    const [marks, text] = [attributes(), take()];
    take(':');
    return node('field', text, name(), NONE, marks, list([]));
  }
  function variable(marks = list([])): Node {
    const [kind, space, text] = [take(/^(let|var|const|override)$/) as Kind, template(), take()];
    const [type, value] = [accept(':') ? name() : NONE, accept('=') ? expression() : NONE];
    return declare(node(kind, text, type, value, marks, list(space)));
  }

  /** What can stand in the head of a `for`. */
  function action(): Node {
    if (/^(let|var|const)$/.test(peek())) return variable();
    const target = operand();
    if (target.kind === 'call') return node('simple', '', target);
    const operator = take(/=$|^\+\+|^--/);
    return node('assign', operator, target, ...(operator.endsWith('=') ? [expression()] : []));
  }
  function block(): Node {
    take('{');
    return scoped(() => node('block', '', ...until('}', statement).filter((each) => each !== NONE)));
  }
  function forLoop(): Node {
    take('(');
    const head = [[action, ';'] as const, [expression, ';'] as const, [action, ')'] as const].map(([read, end]) => {
      const part = peek() === end ? NONE : read();
      take(end);
      return part;
    });
    return node('for', '', ...head, block());
  }
  function clause(): Node {
    const selectors: Node[] = [];
    accept('case');
    do selectors.push(expression());
    while (accept(',') && !/^[:{]/.test(peek()));
    accept(':');
    return node('case', '', list(selectors), block());
  }
  function statement(): Node {
    if (accept(';')) return NONE;
    if (peek() === '{') return block();
    if (accept('for')) return scoped(forLoop);
    if (accept('while')) return node('while', '', expression(), block());
    if (/^(loop|continuing)$/.test(peek())) return node('loop', take(), block());
    if (accept('switch')) return node('switch', '', expression(), ...(take('{'), until('}', clause)));
    if (accept('if'))
      return node('if', '', expression(), block(), accept('else') ? node('block', '', statement()) : NONE);
    if (!/^(return|break|continue|discard|const_assert)$/.test(peek())) return action();
    const keyword = take() + (accept('if') ? ' if' : '');
    return node('simple', keyword, peek() === ';' ? NONE : expression());
  }

  function fn(marks: Node): Node {
    const text = take();
    take('(');
    const fields = until(')', field);
    const [resultMarks, result] = accept('->') ? [attributes(), name()] : [list([]), NONE];
    return scoped(() => {
      const parameters = list(fields.map(declare));
      return node('fn', text, result, block(), marks, parameters, resultMarks);
    });
  }
  function directive(): Node {
    let text = `${take()} `;
    while (!accept(';')) text += take(/./);
    return node('word', `${text};`);
  }
  function declaration(): Node {
    if (/^(enable|requires|diagnostic)$/.test(peek())) return directive();
    if (peek() === 'const_assert') return statement();
    const marks = attributes();
    if (accept('fn')) return fn(marks);
    if (accept('alias')) return node('alias', take(), (take('='), name()), NONE, marks, list([]));
    if (accept('struct')) return node('struct', take(), NONE, NONE, marks, (take('{'), list(until('}', field))));
    return variable(marks);
  }

  const declarations: Node[] = [];
  while (tokens.length > 0) if (!accept(';')) declarations.push(declaration());
  const globals = new Set(declarations.filter(isDeclaration).map(({ text }) => text));
  return rewrite(list(declarations), (each) =>
    (each.kind === 'name' && globals.has(each.text)) ||
    (isDeclaration(each) && each.kind !== 'field' && globals.has(each.text))
      ? { ...each, text: `$${each.text}` }
      : each,
  );
}

/** Block comments nest in WGSL. */
function withoutComments(code: string): string {
  const [outside, inside] = [/\/\/[^\n\v\f\r\u0085\u2028\u2029]*|\/\*|[^/]+|\//y, /\/\*|\*\/|[^]/y];
  let [kept, depth] = ['', 0];
  for (let at = 0; at < code.length;) {
    const pattern = depth > 0 ? inside : outside;
    pattern.lastIndex = at;
    const [piece] = pattern.exec(code)!;
    depth += Number(piece === '/*') - Number(piece === '*/');
    kept += pattern === inside || /^\/[/*]/.test(piece) ? ' ' : piece;
    at += piece.length;
  }
  if (depth > 0) throw new SyntaxError('A comment in WGSL does not end.');
  return kept;
}
