import { toast } from "../toast.js";

/** Shows the error if the work fails. @param {Promise<unknown>} work */
export const toastOnError = (work) => work.catch((error) => toast(error.message, "error"));
