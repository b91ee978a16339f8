"""The `_ui_*` tools, with which an editor's agent writes views itself, or asks the team's model to change them."""
