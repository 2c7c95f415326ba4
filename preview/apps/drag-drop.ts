type DragEventName = "dragstart" | "dragend" | "dragenter" | "dragover" | "dragleave" | "drop";

interface DragDropConfig {
  dragSelector?: string | null;
  dropSelector?: string | null;
  permissions?: Partial<Record<"dragstart" | "drop", (selector?: string | null) => boolean>>;
  callbacks?: Partial<Record<DragEventName, (event: DragEvent) => unknown>>;
}

export class DragDrop {
  constructor(readonly config: DragDropConfig = {}) {}

  static get implementation(): typeof DragDrop {
    return this;
  }

  /** It sets each element's `on…` handlers, so binding again replaces them. */
  bind(root: HTMLElement): this {
    const { dragSelector, dropSelector, permissions, callbacks } = this.config;
    const handle = (event: DragEvent): void => {
      if (event.type === "dragover" || event.type === "drop") event.preventDefault();
      callbacks?.[event.type as DragEventName]?.(event);
      if (event.type === "dragstart" && event.dataTransfer?.items.length) event.stopPropagation();
    };
    const onDrag = (permissions?.dragstart?.(dragSelector) ?? true) ? handle : null;
    const onDrop = (permissions?.drop?.(dropSelector) ?? true) ? handle : null;
    for (const element of dragSelector ? root.querySelectorAll<HTMLElement>(dragSelector) : []) {
      element.draggable = onDrag !== null;
      element.ondragstart = element.ondragend = onDrag;
    }
    for (const element of !dropSelector || root.matches(dropSelector)
      ? [root]
      : root.querySelectorAll<HTMLElement>(dropSelector)) {
      element.ondragenter = element.ondragover = element.ondragleave = element.ondrop = onDrop;
    }
    return this;
  }
}
