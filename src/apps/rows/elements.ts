/** Gives `parent` just these children, moving as few as it can. */
export function setChildren(parent: Element, children: readonly Element[]): void {
  const wanted = new Set(children);
  for (const child of Array.from(parent.children)) if (!wanted.has(child)) child.remove();
  let cursor = parent.firstElementChild;
  for (const child of children) {
    if (child === cursor) cursor = cursor.nextElementSibling;
    else parent.insertBefore(child, cursor);
  }
}

/** Makes the function that tells where an element is in a scrolling one's view, in pixels as laid out: a window can be scaled. */
export function boxesIn(scroller: HTMLElement): (element: HTMLElement) => { top: number; height: number } {
  const view = scroller.getBoundingClientRect();
  const scale = Math.abs(view.width - scroller.offsetWidth) > 1 ? view.width / scroller.offsetWidth : 1;
  return (element) => {
    const { top, height } = element.getBoundingClientRect();
    return { top: (top - view.top) / scale, height: height / scale };
  };
}
