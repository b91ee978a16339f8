from genui.components.record.checks import check_bindings

__all__ = ["check_bindings"]
