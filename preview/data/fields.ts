export { ArrayField, ObjectField, type Schema, SchemaField, SetField } from "./containers.ts";
export { DataField } from "./field.ts";
export * from "./scalars.ts";
