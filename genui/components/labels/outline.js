import { outlineOneField } from "../record/one-field.js";

export const outline = outlineOneField("labels");
