import { posix } from "node:path";
import { compileFunction } from "node:vm";

const compiled = new Map();

/** `a as b, c` as pairs of the name before and the name after. */
function renamings(list: string) {
  const names = list.split(",").map((each) => each.trim().split(/\s+as\s+/));
  return names.filter(([from]) => from).map(([from, to = from]) => [from, to]);
}

/** A built ES module as the body of a function, which gets its imports from `$import` and returns its exports. */
function asBody(source: string, ending: string) {
  let exported = [];
  const body = source
    .replace(/\bimport\(/g, "$importLater(")
    .replace(/(?<=^|[;}])import\s*(?:{([^}]*)}\s*from\s*)?("[^"]+")/gm, (_, list = "", path) => {
      const names = renamings(list).map(([from, to]) => `${from}:${to}`);
      return `const{${names.join()}}=$import(${path})`;
    })
    .replace(/export\s*{([^}]*)};?/, (_, list) => {
      exported = renamings(list).map(([from, to]) => `${to}:${from}`);
      return "";
    });
  return `"use strict";{${body}\n${ending || `return{${exported.join()}}`}}`;
}

/**
 * Runs built modules as functions whose parameters are their globals, so that each loader has its own state and
 * classes. A loader runs each module once. `ending` stands in for returning the exports.
 */
export function moduleLoader(read: (path: string) => string, globals: object, ending = "") {
  const loaded = new Map();
  return function load(path: string) {
    const $import = (name: string) => load(posix.join(posix.dirname(path), name));
    const scope = { ...globals, $import, $importLater: async (name: string) => $import(name) };
    const key = [path, ...Object.keys(scope)].join();
    if (!compiled.has(key))
      compiled.set(key, compileFunction(asBody(read(path), ending), Object.keys(scope), { filename: path }));
    if (!loaded.has(path)) loaded.set(path, compiled.get(key)(...Object.values(scope)));
    return loaded.get(path);
  };
}
