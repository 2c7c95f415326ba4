export type TemplatePart = foundry.applications.api.HandlebarsApplicationMixin.HandlebarsTemplatePart;

/**
 * What our sheets use of Foundry's. The published types cannot resolve the Handlebars mixin over a document sheet,
 * so the shape is declared once, here.
 */
export declare class FoundrySheet<Document> {
  static DEFAULT_OPTIONS: object;
  // Getters, since modules add to the sheets after these classes are defined.
  static get PARTS(): Record<string, TemplatePart>;
  static get TABS(): object;
  constructor(options: { document: Document });
  readonly id: string;
  readonly document: Document;
  readonly element: HTMLElement;
  get isVisible(): boolean;
  get isEditable(): boolean;
  readonly rendered: boolean;
  readonly state: number;
  tabGroups: Record<string, string | null>;
  render(options?: boolean | { force?: boolean; parts?: string[] }, more?: object): Promise<this>;
  close(): Promise<this>;
  protected _canRender(options: object): boolean | void;
  protected _preparePartContext(partId: string, context: object, options: object): Promise<object>;
  changeTab(tab: string, group: string, options?: object): void;
  protected _configureRenderOptions(options: { isFirstRender?: boolean; parts?: string[] }): void;
  protected _replaceHTML(result: Record<string, HTMLElement>, content: HTMLElement, options: object): void;
  protected _prepareTabs(group: string): Record<string, object>;
  protected _onFirstRender(context: object, options: object): Promise<void>;
  protected _onRender(context: object, options: object): Promise<void>;
  protected _preClose(options: object): Promise<void>;
  protected _onClose(options: object): void;
  /** For a click with any mouse button on an action that `DEFAULT_OPTIONS` does not list. */
  protected _onClickAction(event: PointerEvent, target: HTMLElement): void;
  protected _onChangeForm(formConfig: object, event: Event): void;
  protected _processFormData(
    event: Event | null,
    form: HTMLFormElement,
    formData: { object: Record<string, unknown> },
  ): object;
  // The rest is on actor sheets only.
  protected _canDragDrop(selector: string): boolean;
  protected _onDrop(event: DragEvent): Promise<unknown>;
  protected _onDropItem(event: DragEvent, item: Item.Implementation): Promise<unknown>;
  protected _onDropActor(event: DragEvent, actor: Actor.Implementation): Promise<unknown>;
  protected _onDropFolder(event: DragEvent, folder: Folder.Implementation): Promise<unknown>;
}
