from genui.spec.catalog import COMPONENTS

EXAMPLES = [example for declaration in COMPONENTS.values() for example in declaration.examples]
