import type { SystemDocument } from "./fields.ts";

// Foundry's rich-text editor hands over its text only when it is saved, so an open one must not be drawn again.

type Editor = HTMLInputElement & { isDirty: () => boolean };

const OPEN_EDITOR = "prose-mirror:is(.active, [open])";

/** For `templates/sheet/editor.hbs`. */
export async function editorView(document: SystemDocument, name: string): Promise<object> {
  const value = String(foundry.utils.getProperty(document._source, name) as string);
  const options = { secrets: document.isOwner, relativeTo: document };
  const html = value && (await foundry.applications.ux.TextEditor.implementation.enrichHTML(value, options));
  return { name, value, html, uuid: document.uuid };
}

/** An open editor makes a link of what is dropped into it, so such a drag is none of the sheet's business. */
export function isOverEditor({ target }: DragEvent): boolean {
  return !!(target as Partial<HTMLElement>).closest?.(OPEN_EDITOR);
}

/** The open editors that hold text which has not been saved. */
export function unsavedEditors(sheet: HTMLElement): Editor[] {
  return [...sheet.querySelectorAll<Editor>(OPEN_EDITOR)].filter((editor) => editor.isDirty());
}

/** Brings a part with an open editor up to date around that editor, which stays where it is. False if it has none. */
export function patchAroundEditor(prior: HTMLElement, next: HTMLElement): boolean {
  const open = prior.querySelector(OPEN_EDITOR);
  const drawn = open && next.querySelector(`prose-mirror[name="${open.getAttribute("name")}"]`);
  if (!drawn) return false;
  let [kept, twin] = [open, drawn];
  while (kept !== prior && kept.parentElement && twin.parentElement) {
    const [parent, twinParent] = [kept.parentElement, twin.parentElement];
    const siblings = [...twinParent.children];
    const index = siblings.indexOf(twin);
    for (const child of Array.from(parent.children)) if (child !== kept) child.remove();
    kept.before(...siblings.slice(0, index));
    kept.after(...siblings.slice(index + 1));
    [kept, twin] = [parent, twinParent];
  }
  return true;
}
