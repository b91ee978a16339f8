"""The workbench's Adjust panel. Its controls turn into typed edits of a draft. A draft is an unsaved spec."""
