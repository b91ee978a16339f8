import { toast } from "../toast.js";

/** Tells the user if it fails. @param {Promise<unknown>} deed */
export const reporting = (deed) => deed.catch((error) => toast(error.message, "error"));
