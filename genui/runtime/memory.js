// What the person has chosen in the components of one result, such as a sort order or an open row.

/**
 * The small state of one component. Values are JSON, and come back from the host's storage, so check what `get` returns.
 * @typedef {object} Memory
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set Setting undefined forgets the value.
 */

/** @typedef {(place: string) => Memory} Memories Gives the memory of the component at a place in the view. */

/**
 * @param {Record<string, unknown>} [values] Is changed in place.
 * @param {() => void} [onChange]
 * @returns {Memories}
 */
export const memoriesIn =
  (values = {}, onChange) =>
  (place) => ({
    get: (name) => values[`${place}#${name}`],
    set(name, value) {
      if (value === undefined) delete values[`${place}#${name}`];
      else values[`${place}#${name}`] = value;
      onChange?.();
    },
  });
