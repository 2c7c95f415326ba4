import { parseHTML } from "../apps/dom.ts";
import { TextEditor } from "../apps/enrich.ts";
import { fromUuid } from "../documents/uuid.ts";

const button = (className: string, label: string): DocumentFragment =>
  parseHTML(`<button type="button" class="icon fa-solid ${className}" aria-label="${label}"></button>`);

/** Core's rich text element, with a plain text area for its editor. Like core's, it commits only when it is saved. */
export class ProseMirror extends HTMLElement {
  #saved: string | null = null;
  #shown: ChildNode[] = [];

  get name(): string {
    return this.getAttribute("name") ?? "";
  }
  get #stored(): string {
    return this.#saved ?? this.getAttribute("value") ?? "";
  }
  get value(): string {
    return this.querySelector("textarea")?.value ?? this.#stored;
  }
  get open(): boolean {
    return this.classList.contains("active");
  }

  isDirty(): boolean {
    return this.value !== this.#stored;
  }

  connectedCallback(): void {
    if (this.querySelector(".editor-content")) return;
    const content = Object.assign(document.createElement("div"), { className: "editor-content" });
    content.append(...(this.#shown = [...this.childNodes]));
    this.append(content, button("toggle fa-pen-to-square", "Edit"), button("save fa-floppy-disk", "Save"));
    this.querySelector(".toggle")?.addEventListener("click", () => this.#edit().focus());
    this.querySelector(".save")?.addEventListener("click", () => this.#save());
    if (!this.hasAttribute("toggled")) this.#edit();
  }

  #edit(): HTMLElement {
    const editor = Object.assign(document.createElement("textarea"), {
      value: this.value,
      ariaLabel: "HTML",
    });
    editor.addEventListener("change", (event) => event.stopPropagation());
    editor.addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.#save();
    });
    // The drop goes on to the sheet, since core is not known to stop it.
    editor.addEventListener("drop", (event) => void link(editor, event));
    this.querySelector(".editor-content")?.replaceChildren(editor);
    this.classList.add("active");
    return editor;
  }

  #save(): void {
    const isChanged = this.isDirty();
    this.#saved = this.value;
    if (isChanged) this.dispatchEvent(new Event("change", { bubbles: true }));
    if (!this.hasAttribute("toggled")) return;
    this.querySelector(".editor-content")?.replaceChildren(...this.#shown);
    this.classList.remove("active");
    this.dispatchEvent(new Event("close", { bubbles: true }));
  }
}

async function link(editor: HTMLTextAreaElement, event: DragEvent): Promise<void> {
  const { uuid } = TextEditor.getDragEventData(event) as { uuid?: string };
  if (!uuid || event.defaultPrevented) return;
  event.preventDefault();
  const dropped = await fromUuid(uuid);
  if (dropped)
    editor.setRangeText(`@UUID[${uuid}]{${dropped.name}}`, editor.selectionStart, editor.selectionEnd, "end");
}
