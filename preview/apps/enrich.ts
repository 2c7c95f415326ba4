import { cleanHTML } from "./clean.ts";
import { escapeHTML } from "../core/utils.ts";
import { Roll } from "../dice/roll.ts";
import { fromUuid } from "../documents/uuid.ts";
import type { Data } from "../store/protocol.ts";

const MARKUP = /\[\[(\/[a-z]+ )?(.*?)]]|@UUID\[([^\]]+)](?:{([^}]+)})?/gi;

/** Foundry enriches text nodes, so writing a bracket as an entity hides nothing from it. */
const decodeMarkers = (text: string): string =>
  text
    .replace(/&(#91|#x5b|lbrack|lsqb);/gi, "[")
    .replace(/&(#93|#x5d|rbrack|rsqb);/gi, "]")
    .replace(/&(#64|#x40|commat);/gi, "@");

async function expand(
  [match, command, formula, uuid, label]: RegExpExecArray,
  options: Data,
): Promise<string> {
  if (formula !== undefined) {
    if (!Roll.validate(formula)) return match;
    if (command) return `<a class="inline-roll roll" data-formula="${formula}">${formula}</a>`;
    const { total } = await new Roll(formula).evaluate();
    return `<a class="inline-roll inline-result" data-tooltip-text="${formula}">${total}</a>`;
  }
  if (options.documents === false) return match;
  const target = await fromUuid(uuid);
  const text = label ?? escapeHTML(target?.name ?? uuid);
  return `<a class="content-link${target ? "" : " broken"}" draggable="true" data-link data-uuid="${escapeHTML(uuid)}" data-type="${target?.documentName}">${text}</a>`;
}

export async function enrichHTML(content: string | null, options: Data = {}): Promise<string> {
  const visible = options.secrets
    ? content
    : content?.replace(/<section[^>]*class="secret"[^]*?<\/section>/g, "");
  let html = "";
  // Foundry's server cleans stored HTML. The store does not, so it is cleaned here.
  for (const piece of cleanHTML(visible ?? "").split(/(<[^>]*>)/)) {
    const text = piece.startsWith("<") ? "" : decodeMarkers(piece);
    const expanded: string[] = [];
    for (const match of text.matchAll(MARKUP)) expanded.push(await expand(match, options));
    html += expanded.length > 0 ? text.replace(MARKUP, () => expanded.shift() ?? "") : piece;
  }
  return html;
}

export const TextEditor = {
  enrichHTML,
  getDragEventData(event: DragEvent): Data {
    try {
      return JSON.parse(event.dataTransfer?.getData("text/plain") ?? "") as Data;
    } catch {
      return {};
    }
  },
  get implementation(): unknown {
    return TextEditor;
  },
};
