import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";

const PAGES = [
  "README.md",
  "CHANGELOG.md",
  "test/contract/README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => join("docs", name)),
];

function linksOf(page: string) {
  return [...readFileSync(page, "utf8").matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].map(
    ([, file, anchor]) => ({ page, path: file ? join(dirname(page), file) : page, anchor }),
  );
}

function anchorsOf(page: string) {
  return [...readFileSync(page, "utf8").matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

const LINKS = PAGES.flatMap(linksOf);

it("links only to files and headings that exist", () => {
  expect(LINKS.length).toBeGreaterThan(PAGES.length);
  const broken = LINKS.filter(
    ({ path, anchor }) => !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

it("keeps no picture that no page shows", () => {
  const pictures = readdirSync("docs/images").map((name) => join("docs/images", name));
  expect(pictures.filter((picture) => !LINKS.some(({ path }) => path === picture))).toEqual([]);
});
