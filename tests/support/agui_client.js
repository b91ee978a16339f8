// The official AG-UI client: it asks, approves what waits, and makes a view's requests. It prints what it saw.
import process from "node:process";
import { HttpAgent } from "@ag-ui/client";

const [url, token, question] = process.argv.slice(2);
const agent = new HttpAgent({ url, headers: { Authorization: `Bearer ${token}` }, initialState: { mine: 1 } });
const types = new Set();
let outcome;
const subscriber = {
  onEvent({ event }) {
    types.add(event.type);
    if (event.type === "RUN_FINISHED") outcome = event.outcome;
  },
};

agent.addMessage({ id: "question", role: "user", content: question });
await agent.runAgent({}, subscriber);
const interrupts = [...agent.pendingInterrupts];
const resume = interrupts.map(({ id }) => ({ interruptId: id, status: "resolved", payload: { approved: true } }));
await agent.runAgent({ resume }, subscriber);
const { messages, state } = agent;

const { resourceUri: uri, serverHash, serverId } = messages.findLast(({ role }) => role === "activity").content;
const request = { serverHash, serverId, method: "resources/read", params: { uri } };
const { result: view } = await agent.runAgent({ forwardedProps: { __proxiedMCPRequest: request } });
console.log(JSON.stringify({ types: [...types], interrupts, outcome, messages, state, view }));
