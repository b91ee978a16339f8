// The playground: puts the thread, the composer and the picker together.
import { fetchText } from "../requests.js";
import { askEndpoint } from "./agent.js";
import { startComposer, showRefusal } from "./composer.js";
import { byId } from "./dom.js";
import { startToolPicker } from "./picker.js";
import { toastOnError } from "./errors.js";
import { Thread } from "./thread.js";

const NEAR_THE_END = 60;
/** @type {Record<string, string>} */
const ANNOUNCEMENTS = { waiting: "A call needs your approval.", done: "The answer is complete." };
const { threadUrl, agentUrl } = byId("playground").dataset;
const thread = new Thread(new Map());

async function start() {
  try {
    const { tools } = await askEndpoint("tools/list", {});
    for (const tool of tools) thread.tools.set(tool.definition.name, tool);
    startToolPicker(thread);
  } catch (error) {
    showRefusal(`The endpoint's tools did not load. ${/** @type {Error} */ (error).message}`);
  }
  thread.show(JSON.parse(byId("stored-turns").textContent));
  byId("welcome").hidden = Boolean(thread.last);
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

/** The first message creates the thread, which then gets a URL, a name and an entry in the list. */
async function becomeThread() {
  history.replaceState(null, "", threadUrl);
  const page = new DOMParser().parseFromString(await fetchText(threadUrl), "text/html");
  for (const id of ["heading", "threads"]) byId(id).replaceWith(page.getElementById(id));
}

const draftsKey = `playground-drafts ${agentUrl}`;
byId("drafts").checked = sessionStorage.getItem(draftsKey) === "true";
byId("drafts").addEventListener("change", () => {
  sessionStorage.setItem(draftsKey, byId("drafts").checked);
  thread.reloadViews();
});
const showThreads = (/** @type {boolean | undefined} */ isOpen) =>
  (byId("show-threads").ariaExpanded = byId("sidebar").classList.toggle("open", isOpen));
byId("playground").addEventListener("click", (/** @type {Event} */ { target }) =>
  showThreads(target === byId("show-threads") ? undefined : false),
);
addEventListener("keydown", ({ key }) => key === "Escape" && showThreads(false));
thread.addEventListener("start", () => {
  byId("welcome").hidden = true;
  if (location.pathname !== threadUrl) toastOnError(becomeThread());
});
thread.addEventListener("change", () => {
  const status = thread.last?.status ?? "";
  if (byId("playground").dataset.status === "running") byId("announcer").textContent = ANNOUNCEMENTS[status] ?? "";
  byId("playground").dataset.status = status;
});
keepTheEndInSight();
startComposer(thread, start());
