export function surfaceIn({ content }) {
  const block = content.find(({ resource }) => resource?.mimeType === "application/a2ui+json");
  return block && JSON.parse(block.resource.text);
}

export async function answerActions(action) {
  const answer = await window.call("a2ui_action", action);
  window.actions.push({ ...JSON.parse(JSON.stringify(action)), answer });
  window.show(answer);
}
