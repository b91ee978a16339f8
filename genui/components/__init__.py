"""A folder for each component, named after its type. `genui.spec.catalog` discovers the folders."""
