/**
 * Keeps Foundry from acting on users' text in a card. Escaping is not enough: Foundry looks through the text of a
 * message for inline rolls (`[[1d6]]`), links (`@UUID[…]`) and addresses. An empty element splits each of them.
 */
export function inert(html: string): string {
  return html.replace(/<[^>]*>|\[|@|:(?=\/\/)|www(?=\.)/g, (found) =>
    found.startsWith("<") ? found.replaceAll("[", "&#91;") : `${found}<span></span>`,
  );
}
