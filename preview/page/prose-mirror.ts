import { parseHTML } from "../apps/dom.ts";

/** Core's rich text element, with a plain text area for its editor. */
export class ProseMirror extends HTMLElement {
  get name(): string {
    return this.getAttribute("name") ?? "";
  }
  get value(): string {
    return this.querySelector("textarea")?.value ?? this.getAttribute("value") ?? "";
  }

  connectedCallback(): void {
    if (this.querySelector(".editor-content")) return;
    const content = Object.assign(document.createElement("div"), { className: "editor-content" });
    content.append(...this.childNodes);
    this.append(
      content,
      parseHTML(
        '<button type="button" class="icon toggle fa-solid fa-pen-to-square" aria-label="Edit"></button>',
      ),
    );
    const edit = (): HTMLElement => {
      const editor = Object.assign(document.createElement("textarea"), {
        value: this.value,
        ariaLabel: "HTML",
      });
      // Core's element announces a change as its own.
      editor.addEventListener("change", (event) => {
        event.stopPropagation();
        this.dispatchEvent(new Event("change", { bubbles: true }));
      });
      content.replaceChildren(editor);
      return editor;
    };
    this.lastChild?.addEventListener("click", () => edit().focus());
    if (!this.hasAttribute("toggled")) edit();
  }
}
