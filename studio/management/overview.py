"""What `genui-studio --help` prints. Django's own list buries the studio's commands among dozens of others."""

from pathlib import Path
from textwrap import fill

from django.core.management import find_commands, load_command_class

_NAME_WIDTH = 14


def overview() -> str:
    # `migrate` only speeds up Django's command, which `serve` and `prepare` run by themselves.
    names = sorted(set(find_commands(str(Path(__file__).parent))) - {"migrate"})
    commands = "\n".join(_entry(name, load_command_class("studio", name).help) for name in names)
    return (
        f"usage: genui-studio COMMAND [options]\n\n{commands}\n\n"
        "`genui-studio COMMAND --help` lists a command's options, and `genui-studio help` lists Django's commands too."
    )


def _entry(name: str, purpose: str) -> str:
    return fill(purpose, 80, initial_indent=f"  {name}".ljust(_NAME_WIDTH), subsequent_indent=" " * _NAME_WIDTH)
