// The features that scripts use, as paths in MDN's data. TypeScript says what each value is, so a
// method is known by its owner: `at` on a list is a built-in, and on a board it is ours.

import ts from "typescript";
import { featuresOfTag } from "./markup.js";
import { usesInStyles } from "./styles.js";
import { entry } from "./support.js";

const OPTIONS = {
  allowJs: true,
  strict: true,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.NodeNext,
  lib: ["lib.esnext.d.ts", "lib.dom.d.ts", "lib.dom.iterable.d.ts", "lib.dom.asynciterable.d.ts"],
  types: [],
};

/** Syntax from 2021 on. Every browser that has modules and `?.` has what is older. */
const SYNTAX = {
  "classes.static.initialization_blocks": ts.isClassStaticBlockDeclaration,
  "classes.private_class_fields": ts.isPrivateIdentifier,
  "classes.private_class_methods": (node) =>
    ts.isPrivateIdentifier(node) && ts.isFunctionLike(node.parent),
  "classes.private_class_fields_in": (node) =>
    ts.isPrivateIdentifier(node) && ts.isBinaryExpression(node.parent),
  "operators.await.top_level": (node) =>
    node.kind === ts.SyntaxKind.AwaitExpression && !ts.findAncestor(node, ts.isFunctionLike),
  "statements.import.import_attributes": ts.isImportAttributes,
  "statements.import.defer": (node) => node.phaseModifier === ts.SyntaxKind.DeferKeyword,
  "statements.using": (node) =>
    ts.isVariableDeclarationList(node) && node.flags & ts.NodeFlags.Using,
};

/** Each is tried on a regular expression as it is written, with its flags. */
const PATTERNS = {
  "regular_expressions.lookbehind_assertion": /\(\?<[=!]/,
  "regular_expressions.modifier": /\(\?[ims-]+:/,
  "regular_expressions.named_capturing_group.duplicate_named_capturing_groups": /(\(\?<\w+>).*\1/,
  "builtins.RegExp.hasIndices": /\/\w*d\w*$/,
  "builtins.RegExp.unicodeSets": /\/\w*v\w*$/,
};

/** Where TypeScript's name for a type is not MDN's. */
const mdnName = (name) =>
  name
    .replace(/^Readonly(Array|Map|Set)$/, "$1")
    .replace(/^IteratorObject$/, "Iterator")
    .replace(/^(Big)?(Uint|Int|Float)\d+(Clamped)?Array$/, "TypedArray")
    .replace(/^Console$/, "console");

const kebab = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const textOf = (node) => (node && ts.isStringLiteralLike(node) ? node.text : undefined);
const keysOf = (node) =>
  node && ts.isObjectLiteralExpression(node) ? node.properties.filter((each) => each.name) : [];
const matching = (table, isFound) =>
  Object.keys(table).flatMap((key) => (isFound(table[key]) ? `javascript.${key}` : []));

/** Whether this is the test `typeof x === "function"`, or a use of `x` where it has passed. */
function isAskedFor(node) {
  const test = `typeof ${(ts.isCallExpression(node) ? node.expression : node).getText()} === "function"`;
  const isGuarded = (each) =>
    each.parent?.thenStatement === each && each.parent.expression.getText() === test;
  return ts.isTypeOfExpression(node.parent ?? node) || ts.findAncestor(node, isGuarded);
}

class Scripts {
  constructor(files) {
    this.program = ts.createProgram(files, OPTIONS);
    this.checker = this.program.getTypeChecker();
  }

  /** The declaration of a symbol, if it is the browser's and not ours. */
  builtIn(symbol) {
    return symbol?.declarations?.find((each) =>
      this.program.isSourceFileDefaultLibrary(each.getSourceFile()),
    );
  }

  /** The names of a type and all that it inherits, nearest first. */
  lineage(type) {
    const apparent = this.checker.getApparentType(this.checker.getNonNullableType(type));
    if (apparent.isUnionOrIntersection()) return apparent.types.flatMap((t) => this.lineage(t));
    const declared = apparent.target ?? apparent;
    const bases = declared.isClassOrInterface() ? this.checker.getBaseTypes(declared) : [];
    return [apparent.symbol?.name ?? [], ...bases.map((base) => this.lineage(base))].flat();
  }

  /** The path of `owner.name`, where the owner is an expression or a pattern that takes one apart. */
  member(owner, name) {
    const type = this.checker.getNonNullableType(this.checker.getTypeAtLocation(owner));
    const symbol = this.checker.getApparentType(type).getProperty(name);
    const declaration = this.builtIn(symbol);
    if (symbol && !declaration) return undefined;
    const names = [...this.lineage(type), declaration?.parent.name?.text ?? ""].map(mdnName);
    if (names.includes("Window")) return this.global(name);
    if (names.includes("CSSStyleDeclaration") && entry(`css.properties.${kebab(name)}`)) {
      return `css.properties.${kebab(name)}`;
    }
    const written = owner.getText();
    const key = name.replace(/^on([a-z]+)$/, "$1_event");
    return [
      `api.${written}.${name}_static`,
      `javascript.builtins.${written}.${name}`,
      ...names.flatMap((each) => [`api.${each}.${key}`, `javascript.builtins.${each}.${name}`]),
    ].find(entry);
  }

  global(name) {
    return [`api.Window.${name}`, `api.${name}`, `javascript.builtins.${name}`].find(entry);
  }

  /** The path of whatever built-in this expression names. */
  named(node) {
    if (ts.isPropertyAccessExpression(node)) return this.member(node.expression, node.name.text);
    if (ts.isElementAccessExpression(node) && textOf(node.argumentExpression)) {
      return this.member(node.expression, textOf(node.argumentExpression));
    }
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      return this.member(node.parent, (node.propertyName ?? node.name).getText());
    }
    if (!ts.isIdentifier(node) || node.parent.name === node || !this.global(node.text)) return;
    const symbol = this.checker.getSymbolAtLocation(node);
    return !symbol || this.builtIn(symbol) ? this.global(node.text) : undefined;
  }

  /** The path of an event, on a target whose types have these names. */
  event(name, targets) {
    const anywhere = ["Element", "HTMLElement", "Window", "Document"];
    return [...targets, ...anywhere].map((each) => `api.${each}.${name}_event`).find(entry);
  }

  /** Those of the options that a built-in is given, such as `{ signal }`, and of its event. */
  featuresOfCall(call) {
    const [first, second] = call.arguments ?? [];
    const named = this.named(call.expression);
    const written = call.expression.getText();
    if (written === "RegExp" && first) {
      const source = `/${first.getText()}/${textOf(second) ?? ""}`;
      return matching(PATTERNS, (pattern) => pattern.test(source));
    }
    const path = ts.isNewExpression(call) ? `${named}.${written.split(".").pop()}` : named;
    const options = (call.arguments ?? []).flatMap(keysOf).map((each) => each.name.getText());
    const features = options.flatMap((option) =>
      [path, `${path}.options_parameter`].flatMap((parent) =>
        [`options_${option}_parameter`, `init_${option}_parameter`, `${option}_option`, option].map(
          (key) => `${parent}.${key}`,
        ),
      ),
    );
    if (/addEventListener$/.test(written) && textOf(first)) {
      const target = call.expression.expression;
      const targets = target ? this.lineage(this.checker.getTypeAtLocation(target)) : [];
      features.push(this.event(textOf(first), targets));
    }
    return [path, ...features];
  }

  /** Those of `h("dialog", { onclose })`, which is how the client writes HTML. */
  featuresOfElement(call) {
    const tag = textOf(call.arguments[0]);
    const targets = this.lineage(this.checker.getTypeAtLocation(call));
    const attributes = keysOf(call.arguments[1]).flatMap(({ name, initializer }) =>
      /^on/.test(name.text)
        ? this.event(name.text.slice(2), targets)
        : featuresOfTag(tag, name.text, textOf(initializer)),
    );
    return [...featuresOfTag(tag), ...attributes];
  }

  featuresOf(node) {
    const features = [this.named(node), ...matching(SYNTAX, (isUsed) => isUsed(node))];
    if (ts.isRegularExpressionLiteral(node)) {
      features.push(...matching(PATTERNS, (pattern) => pattern.test(node.text)));
    }
    if (!ts.isCallOrNewExpression(node)) return features;
    const makesElement = /^(h|document\.createElement)$/.test(node.expression.getText());
    return features.concat(makesElement ? this.featuresOfElement(node) : this.featuresOfCall(node));
  }

  /** Those of CSS that a call is given as text. */
  stylesOf(call) {
    const [first, second] = call.arguments.map(textOf);
    const method = call.expression.name?.text;
    if (!first) return [];
    if (/^(querySelector(All)?|closest|matches)$/.test(method)) {
      return usesInStyles(`${first} {}`, call.getStart());
    }
    if (method !== "setProperty") return [];
    return usesInStyles(`${first}: ${second ?? "inherit"}`, call.getStart(), "declarationList");
  }

  usesIn(file) {
    const source = this.program.getSourceFile(file);
    const uses = source.parseDiagnostics.map(({ start, messageText }) => ({
      unread: messageText,
      offset: start,
    }));
    const visit = (node) => {
      const offset = (node.name ?? node).getStart();
      for (const feature of this.featuresOf(node)) {
        if (feature && !isAskedFor(node)) uses.push({ feature, offset });
      }
      if (ts.isCallExpression(node)) uses.push(...this.stylesOf(node));
      ts.forEachChild(node, visit);
    };
    visit(source);
    return uses;
  }
}

/** Reads these scripts together, and returns a function that gives the uses in one of them. */
export function readScripts(files) {
  const scripts = new Scripts(files);
  return (file) => scripts.usesIn(file);
}
