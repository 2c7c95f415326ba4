/** Opens a document's sheet. A module's sheet of the older kind takes any object for `force`, so it opens too. */
export async function showSheet(document: { sheet: unknown } | null | undefined): Promise<void> {
  await (document?.sheet as foundry.applications.api.ApplicationV2.Any | null)?.render({ force: true });
}
