export {
  ArrayField,
  ObjectField,
  type Schema,
  SchemaField,
  SetField,
  TypedObjectField,
} from "./containers.ts";
export { DataField } from "./field.ts";
export { EmbeddedDataField } from "./model.ts";
export * from "./scalars.ts";
