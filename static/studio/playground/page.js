// The playground: puts the thread, the composer and the picker together.
import { fetchText } from "../requests.js";
import { askEndpoint } from "./agent.js";
import { startComposer, showRefusal } from "./composer.js";
import { byId } from "./dom.js";
import { startToolPicker } from "./picker.js";
import { toastOnError } from "./errors.js";
import { focusComposer, guideFocus } from "./focus.js";
import { startSidebar } from "./sidebar.js";
import { Thread } from "./thread.js";

const NEAR_THE_END = 60;
/** @type {Record<string, string>} */
const ANNOUNCEMENTS = { waiting: "A call needs your approval.", done: "The answer is complete." };
const { threadUrl, agentUrl } = byId("playground").dataset;
const thread = new Thread(new Map());

const listInPicker = startToolPicker(thread);

/** @returns {Promise<void>} */
async function loadTools() {
  const withDrafts = byId("drafts").checked;
  try {
    const { tools } = await askEndpoint("tools/list", {});
    if (withDrafts !== byId("drafts").checked) return loadTools(); // The switch was flipped meanwhile.
    thread.tools.clear();
    for (const tool of tools) thread.tools.set(tool.definition.name, tool);
    listInPicker();
  } catch (error) {
    showRefusal(`The endpoint's tools did not load. ${/** @type {Error} */ (error).message}`);
  }
}

async function start() {
  if (thread.hasEndpoint) await loadTools();
  thread.show(JSON.parse(byId("stored-turns").textContent));
  byId("welcome").hidden = Boolean(thread.last);
  if (document.activeElement === document.body) focusComposer();
}

/** Scrolls to new content, until the user scrolls up or starts to use something. */
function keepTheEndInSight() {
  const scroller = byId("scroller");
  let [isFollowing, top] = [true, 0];
  const follow = () => isFollowing && (scroller.scrollTop = scroller.scrollHeight);
  scroller.addEventListener("scroll", () => {
    const isAtTheEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END;
    isFollowing = isAtTheEnd || (isFollowing && scroller.scrollTop >= top);
    top = scroller.scrollTop;
  });
  scroller.addEventListener("click", () => (isFollowing = thread.isBusy && isFollowing));
  addEventListener("blur", () => document.activeElement?.tagName === "IFRAME" && (isFollowing = false));
  thread.addEventListener("start", () => {
    isFollowing = true;
    follow();
  });
  new ResizeObserver(follow).observe(byId("turns"));
}

/** Fetches the thread's name and menu, and the list of threads. */
async function refreshFrame() {
  const page = new DOMParser().parseFromString(await fetchText(threadUrl), "text/html");
  for (const id of ["heading", "threads"]) byId(id).replaceWith(page.getElementById(id));
}

const draftsKey = `playground-drafts ${agentUrl}`;
byId("drafts").checked = sessionStorage.getItem(draftsKey) === "true";
byId("drafts").addEventListener("change", async () => {
  sessionStorage.setItem(draftsKey, byId("drafts").checked);
  await loadTools(); // An app that has only a draft comes and goes with the drafts.
  thread.reloadViews();
});
thread.addEventListener("start", () => {
  byId("welcome").hidden = true;
  if (location.pathname === threadUrl) return;
  history.replaceState(null, "", threadUrl); // The first message creates the thread.
  toastOnError(refreshFrame());
});
thread.addEventListener("allow", () => toastOnError(refreshFrame()));
thread.addEventListener("change", () => {
  const status = thread.last?.status ?? "";
  if (byId("playground").dataset.status === "running") byId("announcer").textContent = ANNOUNCEMENTS[status] ?? "";
  byId("playground").dataset.status = status;
});
keepTheEndInSight();
guideFocus(thread);
startSidebar();
startComposer(thread, start());
