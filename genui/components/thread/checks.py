from genui.components.items.checks import check_bindings

__all__ = ["check_bindings"]
