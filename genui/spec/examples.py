"""The examples of the catalog's components, in the order of the gallery."""

from genui.spec.catalog import COMPONENTS

EXAMPLES = [example for declaration in COMPONENTS.values() for example in declaration.examples]
