import { readFileSync } from "node:fs";
import { marked } from "marked";
import { type Contents, idOf } from "./source.ts";

/** Foundry's `JOURNAL_ENTRY_PAGE_FORMATS.HTML`. */
const HTML_FORMAT = 1;

/** Makes a journal of a page of the manual, with one page for each second-level heading. */
export function readJournal(path: string, name: string): Contents {
  const markdown = readFileSync(path, "utf8");
  if (/\]\((?!https:)/.test(markdown))
    throw new Error(`${path} links to a file, which a journal cannot follow.`);
  const [, ...sections] = markdown.split(/^## /m);
  const pages = sections.map((section, index) => {
    const [title = "", ...body] = section.split(/\r?\n/);
    // The page's title is the first level, so its headings start at the second.
    const content = marked.parse(body.join("\n").replace(/^### /gm, "## "), { async: false });
    return {
      _id: idOf("page", title),
      name: title,
      type: "text",
      sort: (index + 1) * 100_000,
      text: { format: HTML_FORMAT, content },
    };
  });
  return { documents: [{ _id: idOf("journal", name), name, pages }] };
}
