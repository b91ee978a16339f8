import { renderOneField } from "../record/one-field.js";

export const render = renderOneField("labels");
