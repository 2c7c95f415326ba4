/**
 * Adds to the queue of Dijkstra's search, which is kept in order of cost and read from its start as it grows.
 * New entries mostly belong at or near its end.
 */
export function insertByCost<Entry>(queue: Entry[], entry: Entry, costOf: (entry: Entry) => number): void {
  const cost = costOf(entry);
  let index = queue.length;
  while (index > 0 && costOf(queue[index - 1] as Entry) > cost) index--;
  if (index === queue.length) queue.push(entry);
  else queue.splice(index, 0, entry);
}
