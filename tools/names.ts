import { writeNames } from "./write-names.ts";

writeNames();
