from genui.components.button.checks import check_bindings

__all__ = ["check_bindings"]
