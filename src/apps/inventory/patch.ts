/**
 * Foundry replaces a whole part on each render, which would end a drag or a scroll that is under way. So only the
 * headings are replaced, and the rows are left to `RowsInView`. False if there is no list yet.
 */
function patchList(prior: HTMLElement, next: HTMLElement): boolean {
  const [heads = [], nextHeads = []] = [prior, next].map((part) => [
    ...part.querySelectorAll(".pp-hint, .pp-group-head"),
  ]);
  if (heads.length === 0 || heads.length !== nextHeads.length) return false;
  nextHeads.forEach(
    (head, index) => head.isEqualNode(heads[index] ?? null) || heads[index]?.replaceWith(head),
  );
  return true;
}

export const LIST_PART = {
  template: "inventory/list",
  partials: ["inventory/row"],
  patch: patchList,
} as const;
