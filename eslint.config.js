import { readFileSync } from "node:fs";
import { basename } from "node:path";

import js from "@eslint/js";
import globals from "globals";

const TABLE = "war_engine/dashboard/card_table";
const read = (name) => readFileSync(new URL(`${TABLE}/${name}`, import.meta.url), "utf8");
const BUNDLES = Object.values(JSON.parse(read("bundles.json")));

const lineCount = (text) => text.split("\n").length;
const place = ({ ruleId, line, column }) => `${ruleId} ${line}:${column}`;

function bundlesWith(path) {
  const found = BUNDLES.filter(({ scripts }) => scripts.includes(basename(path)));
  if (!found.length) throw new Error(`${path} is in no bundle: add it to ${TABLE}/bundles.json`);
  return found;
}

// The messages about one script of a bundle, with that script's own line numbers.
function ownMessages(messages, { scripts }, name) {
  const earlier = scripts.slice(0, scripts.indexOf(name));
  const offset = earlier.reduce((lines, script) => lines + lineCount(read(script)), 0);
  const last = name === scripts.at(-1) ? Infinity : lineCount(read(name));
  return messages
    .map((each) => ({ ...each, line: each.line - offset, endLine: each.endLine && each.endLine - offset }))
    .filter(({ line }) => line >= 1 && line <= last);
}

// The card table's scripts share one scope, so each is linted inside every bundle that has it.
const inItsBundles = {
  preprocess: (text, path) =>
    bundlesWith(path).map(({ scripts, exports }) => {
      const texts = scripts.map((name) => (name === basename(path) ? text : read(name)));
      return [...texts, `export default ${exports};`].join("\n");
    }),

  postprocess(messagesByBundle, path) {
    const lists = bundlesWith(path).map((bundle, at) => ownMessages(messagesByBundle[at], bundle, basename(path)));
    const isInAll = (message) => lists.every((list) => list.map(place).includes(place(message)));
    // A name is unused only if no bundle uses it.
    const faults = lists.flat().filter((message) => message.ruleId !== "no-unused-vars" || isInAll(message));
    return [...new Map(faults.map((message) => [place(message), message])).values()];
  },
};

export default [
  { ignores: [".venv/", "build/", "dist/"] },
  js.configs.recommended,
  { files: ["*.js"], languageOptions: { globals: globals.node } },
  { files: ["war_engine/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: [`${TABLE}/*.js`], processor: inItsBundles },
];
