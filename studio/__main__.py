"""The `genui-studio` command, which `manage.py` also runs."""

import gc
import os
import sys

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

from studio.launch.imports import collection_paused, preload
from studio.management.overview import overview


def main() -> None:
    # Assigned, not defaulted: the shell may be set up for another Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "studio.config.settings"
    try:
        preload("studio.config.settings")  # Django would report a bad setting as an unknown command.
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)


def run(arguments: list[str]) -> None:
    command_line = ["genui-studio", *arguments]
    if "--version" in arguments[:2] or arguments == ["version"]:  # Django would print its own.
        print(settings.VERSION)
    elif arguments[:1] in (["serve"], ["wrap"]):  # These only supervise, and their children set Django up.
        load_command_class("studio", arguments[0]).run_from_argv(command_line)
    else:
        with collection_paused():
            django.setup()
            gc.freeze()
        if arguments in ([], ["-h"], ["--help"]):
            print(overview())
        else:
            execute_from_command_line(command_line)


if __name__ == "__main__":
    main()
