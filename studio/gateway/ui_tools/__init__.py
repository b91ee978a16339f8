"""The `_ui_*` tools, with which an editor changes views from a chat or the playground."""
