// Fail on any script or style that a browser of package.json's browserslist lacks.
//
// TypeScript says what each name in a script refers to, and MDN's data say who has it.
// What is guarded, or harmless when missing, says so in a comment on its line or the
// one above: `compat: why`. So does standing inside `@supports`.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import browserslist from "browserslist";
import * as csstree from "css-tree";
import ts from "typescript";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const MDN_NAMES = {
  and_chr: "chrome_android",
  ios_saf: "safari_ios",
  samsung: "samsunginternet_android",
};
const BUILT_IN = { ...mdn.javascript.builtins, ...mdn.api };
// Without these a page looks a little plainer, and works the same.
const COSMETIC =
  /^(?:cursor|resize|scrollbar-(?:color|width)|text-wrap|user-select|-webkit-tap-highlight-color|::highlight|::marker)$/;

const oldest = new Map();
for (const [name, version] of browserslist().map((each) => each.split(" "))) {
  const browser = MDN_NAMES[name] ?? name;
  oldest.set(browser, Math.min(parseFloat(version), oldest.get(browser) ?? Infinity));
}

/** The browsers that lack a feature of MDN's. */
function lacking(feature) {
  const has = (browser, version) =>
    [feature.__compat.support[browser]].flat().some((way) => {
      const plain = !(way.prefix || way.flags || way.alternative_name);
      return plain && parseFloat(`${way.version_added}`.replace("≤", "")) <= version;
    });
  if (!feature?.__compat) return [];
  return [...oldest].filter((each) => !has(...each)).map((each) => each.join(" "));
}

/** Each use of a feature in a style sheet, as [line, name, feature]. */
function styleUses(text) {
  const { properties, selectors, types } = mdn.css;
  const uses = [];
  const tree = csstree.parse(text, { positions: true, parseCustomProperty: true });
  csstree.walk(tree, function (node) {
    const { type, name, property } = node;
    const use = (label, feature) => uses.push([node.loc.start.line, label, feature]);
    if (type === "Atrule" && name === "supports") return this.skip;
    if (type === "Atrule") use(`@${name}`, mdn.css["at-rules"][name]);
    if (type === "PseudoClassSelector") use(`:${name}`, selectors[name]);
    if (type === "PseudoElementSelector") use(`::${name}`, selectors[name]);
    if (type === "Function") use(`${name}()`, types[name] ?? types.color[name]);
    if (type === "Rule" && this.rule) use("nesting", selectors.nesting);
    // The parser leaves a nested rule without & as raw text.
    if (type === "Raw" && node.value.includes("{")) use("nesting", selectors.nesting);
    if (type === "Declaration") {
      if (COSMETIC.test(property)) return this.skip;
      use(property, properties[property]);
    }
    if (type === "Identifier" && this.declaration && !this.function) {
      const { property } = this.declaration;
      use(`${property}: ${name}`, properties[property]?.[name]);
    }
  });
  return uses;
}

/** MDN's entry for a name that TypeScript's libraries declare, as used on a type. */
function scriptFeature(name, owners) {
  if (!owners.length) return BUILT_IN[name] ?? mdn.api.Window[name];
  return owners
    .map((owner) => BUILT_IN[owner.replace(/^Readonly|Constructor$/, "")])
    .map((table) => table?.[name] ?? table?.[`${name}_static`])
    .find(Boolean);
}

/** Each use of a feature in a script, as [line, name, feature]. */
function scriptUses(program, path) {
  const checker = program.getTypeChecker();
  const file = program.getSourceFile(path);
  const uses = [];
  const ancestry = (type) =>
    type.isUnionOrIntersection()
      ? type.types.flatMap(ancestry)
      : [type.symbol?.name ?? "", ...(type.getBaseTypes() ?? []).flatMap(ancestry)];
  const isBuiltIn = (symbol) =>
    symbol?.declarations?.some((each) =>
      program.isSourceFileDefaultLibrary(each.getSourceFile()),
    );

  /** The type that a name is a member of: a's in a.b, and the expected one in {b: 1}. */
  function holderOf(node) {
    const { parent } = node;
    if (parent.name !== node) return undefined;
    if (ts.isPropertyAccessExpression(parent)) {
      return checker.getTypeAtLocation(parent.expression);
    }
    const inLiteral = ts.isObjectLiteralExpression(parent.parent);
    return inLiteral ? checker.getContextualType(parent.parent) : undefined;
  }

  function visit(node) {
    const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    const { text } = node;
    if (ts.isIdentifier(node)) {
      const holder = holderOf(node);
      const type = holder && checker.getApparentType(holder.getNonNullableType());
      const symbol = type ? type.getProperty(text) : checker.getSymbolAtLocation(node);
      if (isBuiltIn(symbol)) {
        const declarers = symbol.declarations.map((d) => d.parent.name?.text ?? "");
        const written = node.parent.expression?.text ?? ""; // URL in URL.canParse
        const owners = type ? [...ancestry(type), ...declarers, written] : [];
        uses.push([line, text, scriptFeature(text, owners)]);
      }
    } else if (ts.isStringLiteralLike(node)) {
      for (const [, name] of text.matchAll(/:([a-z]+(?:-[a-z]+)+)/g)) {
        uses.push([line, `:${name}`, mdn.css.selectors[name]]);
      }
    } else if (ts.isRegularExpressionLiteral(node) && /\/[a-z]*v[a-z]*$/.test(text)) {
      uses.push([line, "the v flag", mdn.javascript.builtins.RegExp.unicodeSets]);
    }
    ts.forEachChild(node, visit);
  }
  visit(file);
  return uses;
}

/** Every script and style sheet that is written here for readers' browsers. */
function projectFiles() {
  const patterns = ["*.js", "*.css", "*.d.ts", ":!*/vendor/*", ":!tests", ":!tools"];
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  return execFileSync("git", [...listing, ...patterns], { encoding: "utf8" })
    .split("\0")
    .filter(existsSync);
}

const paths = process.argv.length > 2 ? process.argv.slice(2) : projectFiles();
const program = ts.createProgram(
  paths.filter((path) => !path.endsWith(".css")),
  { allowJs: true, target: ts.ScriptTarget.ESNext, types: [] },
);
for (const path of paths.filter((path) => !path.endsWith(".d.ts"))) {
  const text = readFileSync(path, "utf8");
  const lines = text.split("\n");
  const uses = path.endsWith(".css") ? styleUses(text) : scriptUses(program, path);
  for (const [line, name, feature] of uses) {
    const excused =
      /compat: \w/.test(lines[line - 1]) ||
      /^\s*\/[/*] compat: \w/.test(lines[line - 2] ?? "");
    const browsers = excused || COSMETIC.test(name) ? [] : lacking(feature);
    if (browsers.length) {
      console.error(`${path}:${line}: ${name} is missing from ${browsers.join(", ")}`);
      process.exitCode = 1;
    }
  }
}
