/** ApplicationV2's `actions`: by `data-action`, what a click runs, with the sheet as `this`. */
export type SheetActions<Sheet> = Record<
  string,
  (this: Sheet, event: PointerEvent, target: HTMLElement) => unknown
>;

/** Makes a sheet's actions from a table of functions of another shape. `call` runs one of those. */
export function toSheetActions<Sheet, Run>(
  table: Record<string, Run>,
  call: (run: Run, sheet: Sheet, event: PointerEvent, target: HTMLElement) => unknown,
): SheetActions<Sheet> {
  const actions: SheetActions<Sheet> = {};
  for (const [name, run] of Object.entries(table))
    actions[name] = function (event, target): unknown {
      return call(run, this, event, target);
    };
  return actions;
}
