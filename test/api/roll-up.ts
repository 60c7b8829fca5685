import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { isBorrowed, isHidden, openProject, resolved, ts } from './compiler.ts';
import { BRAND, HANDLES, INNER } from './opaque.ts';

const { factory } = ts;
const HEADER = '// The public declarations, with opaque types emptied. `npm run api:accept` writes this file.';

/** The declaration file of each entry point, by the name that users import. */
export function entriesOf(root: string): Record<string, string> {
  const { name, exports } = JSON.parse(readFileSync(resolve(root, 'package.json'), 'utf8'));
  return Object.fromEntries(
    Object.entries<{ types?: string }>(exports).flatMap(([path, { types }]) =>
      types ? [[name + path.slice(1), resolve(root, types)]] : [],
    ),
  );
}

/** All that a built package's entry points reach, as one declaration file with a namespace for each of them. */
export function rollUp(root: string): string {
  const entries = Object.entries(entriesOf(root));
  const project = openProject(Object.fromEntries(entries.map(([name, file]) => [name, [file]])));
  for (const [, file] of entries) project.addSourceFileAtPathSync(file);
  const program = project.createProgram();
  const checker = program.getTypeChecker();
  const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
  const print = (node: ts.Node, from: ts.Node) =>
    printer.printNode(ts.EmitHint.Unspecified, node, from.getSourceFile());

  const names = new Map<ts.Symbol, string>();
  const statements = new Map<string, string>();
  const imports = new Set<string>();
  /** The names of the entries' namespaces, and of imports. */
  const taken = new Set(entries.map(([name]) => name.replaceAll(/\W/g, '_')));

  /** The name that a declaration has in the file, to which it is added on first use. */
  function nameOf(symbol: ts.Symbol, wanted = symbol.name): string {
    if (names.has(symbol)) return names.get(symbol)!;
    let name = wanted;
    for (let suffix = 2; statements.has(name) || taken.has(name); suffix++) name = `${wanted}_${suffix}`;
    names.set(symbol, name);
    statements.set(name, '');
    const text =
      symbol.flags & ts.SymbolFlags.ValueModule
        ? `declare ${namespace(name, symbol)}`
        : symbol.declarations!.map((node) => declaration(node, name)).join('\n');
    statements.set(name, text);
    return name;
  }

  /** The same for a name that is imported from a dependency. */
  function borrow(alias: ts.Symbol): string {
    const specifier = alias.declarations![0]!;
    const statement = ts.findAncestor(
      specifier,
      (node) => ts.isImportDeclaration(node) || ts.isExportDeclaration(node),
    );
    const from = (statement!.moduleSpecifier as ts.StringLiteral | undefined)?.text;
    if (!from || from.startsWith('.') || entries.some(([name]) => name === from))
      return borrow(checker.getImmediateAliasedSymbol(alias)!);
    const name = (specifier as ts.ImportSpecifier).propertyName?.text ?? alias.name;
    const local = statements.has(name) ? `${from.replaceAll(/\W/g, '_')}_${name}` : name;
    const named = local === name ? `{ ${name} }` : `{ ${name} as ${local} }`;
    imports.add(`import ${ts.isNamespaceImport(specifier) ? `* as ${local}` : named} from '${from}';`);
    taken.add(local);
    return local;
  }

  function namespace(name: string, module: ts.Symbol): string {
    const values = new Set(checker.getPropertiesOfType(checker.getTypeOfSymbol(module)).map((each) => each.name));
    const lines = checker
      .getExportsOfModule(module)
      .toSorted((a, b) => a.name.localeCompare(b.name, 'en'))
      .map((exported) => {
        const target = resolved(checker, exported);
        const local = isBorrowed(target) ? borrow(exported) : nameOf(target, exported.name);
        const renamed = local === exported.name ? '' : ` as ${exported.name}`;
        return `        ${values.has(exported.name) ? '' : 'type '}${local}${renamed},\n`;
      });
    return `namespace ${name} {\n    export {\n${lines.join('')}    };\n}`;
  }

  function handle(name: string, identity: string, node?: ts.InterfaceDeclaration): string {
    const parameters = [...(node?.typeParameters ?? [])];
    const list = parameters.map((each) => print(visit(each)!, each)).join(', ');
    const bases = (node?.heritageClauses ?? [])
      .flatMap(({ types }) => [...types])
      .filter(({ expression }) => Object.hasOwn(HANDLES, expression.getText()))
      .map((base) => print(visit(base)!, base));
    const head = `interface ${name}${list && `<${list}>`}${bases.length > 0 ? ` extends ${bases.join(', ')}` : ''}`;
    return `${head} {\n    readonly '${BRAND}${identity}': [${parameters.map((each) => each.name.text).join(', ')}];\n}`;
  }

  function declaration(node: ts.Declaration, name: string): string {
    const own = ts.getNameOfDeclaration(node)!.getText();
    const isValue = ts.isVariableDeclaration(node) || ts.isFunctionDeclaration(node);
    if (!isValue && Object.hasOwn(HANDLES, own)) return handle(name, HANDLES[own]!, node as ts.InterfaceDeclaration);
    const text = print(visit(node)!, node).replace(/^export (default )?/, '');
    if (ts.isVariableDeclaration(node)) return `declare const ${name}${text.slice(own.length)};`;
    return text.replace(new RegExp(`^((?:declare |abstract )*\\w+ )${own.replaceAll('$', '\\$')}`), `$1${name}`);
  }

  /** A reference, by the names of the rolled-up file. */
  function reference(name: ts.EntityName): ts.EntityName {
    const symbol = checker.getSymbolAtLocation(name);
    const target = symbol && resolved(checker, symbol);
    if (!target?.declarations) throw new Error(`${name.getSourceFile().fileName}: cannot find ${name.getText()}.`);
    const [first] = target.declarations;
    const isTopLevel = ts.isSourceFile(first!) || ts.isVariableDeclaration(first!) || ts.isSourceFile(first!.parent);
    if (isTopLevel && !isBorrowed(target) && ts.isExternalModule(first!.getSourceFile()))
      return factory.createIdentifier(nameOf(target, ts.isSourceFile(first!) ? symbol!.name : target.name));
    if (ts.isQualifiedName(name)) return factory.createQualifiedName(reference(name.left), name.right.text);
    return factory.createIdentifier(symbol === target ? name.text : borrow(symbol!));
  }

  function visit(node: ts.Node): ts.Node | undefined {
    if ((ts.isTypeElement(node) || ts.isClassElement(node)) && isHidden(node)) return undefined;
    if (ts.isObjectBindingPattern(node) && ts.isParameter(node.parent)) {
      const place = node.parent.parent.parameters.indexOf(node.parent);
      return factory.createIdentifier(`argument${place + 1}`);
    }
    if (ts.isTypeReferenceNode(node) && INNER.has(node.typeName.getText()))
      return factory.createKeywordTypeNode(ts.SyntaxKind.NeverKeyword);
    if (ts.isHeritageClause(node) && node.token === ts.SyntaxKind.ImplementsKeyword) return undefined;
    if (ts.isImportTypeNode(node) && node.qualifier) {
      const { fileName } = checker.getSymbolAtLocation((node.argument as ts.LiteralTypeNode).literal)!
        .valueDeclaration as ts.SourceFile;
      if (!fileName.includes('/node_modules/')) {
        const make = node.isTypeOf ? factory.createTypeQueryNode : factory.createTypeReferenceNode;
        return make(reference(node.qualifier), ts.visitNodes(node.typeArguments, visit, ts.isTypeNode));
      }
    }
    const parent = node.parent;
    const refers =
      ts.isTypeReferenceNode(parent) ||
      ts.isTypeQueryNode(parent) ||
      ts.isExpressionWithTypeArguments(parent) ||
      ts.isComputedPropertyName(parent);
    return refers && ts.isEntityName(node) ? reference(node) : ts.visitEachChild(node, visit, undefined);
  }

  const exported = entries.map(([name, file]) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(file)!)!;
    return `export declare ${namespace(name.replaceAll(/\W/g, '_'), module)}`;
  });
  // What the package adds to the global scope is kept in a namespace, so that two versions can be loaded together.
  const globals = program
    .getSourceFiles()
    .filter(({ fileName }) => !fileName.includes('/node_modules/'))
    .flatMap((file) => file.statements.filter(ts.isModuleDeclaration))
    .filter(({ name }) => name.text === 'global')
    .map(({ body }) => `export declare namespace globals ${print(visit(body!)!, body!)}`);
  const sorted = [...statements].toSorted(([a], [b]) => a.localeCompare(b, 'en')).map(([, text]) => text);
  return `${[HEADER, ...[...imports].toSorted(), ...exported, ...globals, ...sorted, 'export {};'].join('\n')}\n`;
}
