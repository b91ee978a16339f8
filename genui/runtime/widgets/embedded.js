// Runs the widgets that a trusted server puts in its results. They count as that server's own views, so their
// requests go to the host unchanged.

/** @import { Host, HostContext } from "../hosts/types.js" */
/** @import { ToolResult, Widget } from "../readers/types.js" */
/** @import { Tools } from "../shell/tools.js" */
import { toolNamed } from "../shell/tools.js";
import { createWidgetFrame } from "./frame.js";

/** @param {Tools & {widgetDomains?: string[]}} config */
export function runWidgets({ tool, tools, widgetDomains = [] }) {
  /** @type {ReturnType<typeof createWidgetFrame>[]} */
  let running = [];
  /** @type {HostContext} */
  let context = {};

  return {
    /**
     * Drops the previous result's widgets, and returns a function that runs a widget of this result.
     * @type {(host: Host, args: Record<string, unknown>, result: ToolResult) => (widget: Widget) => HTMLElement}
     */
    forResult(host, args, result) {
      running = [];
      /** @param {string} name Only tools that the endpoint publishes under another name are listed. */
      const findTool = (name) =>
        toolNamed(name, { tool, tools: { [name]: { name, readOnly: false }, ...tools } }, host, context);
      return (widget) => {
        const frame = createWidgetFrame(widget, { host, context, domains: widgetDomains, findTool });
        frame.setInput(args);
        frame.setResult(result);
        running.push(frame);
        return frame.element;
      };
    },

    /** @param {HostContext} changed */
    setContext(changed) {
      context = changed;
      for (const frame of running) frame.setContext(context);
    },
  };
}
