"""The `genui-studio` command, which `manage.py` also runs."""

import gc
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

from studio.launch.imports import collection_paused, preload


def main() -> None:
    # Assigned, not defaulted: the shell may be set up for another Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "studio.config.settings"
    try:
        preload("studio.config.settings")  # Django would report a bad setting as an unknown command.
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        arguments = ["genui-studio", *sys.argv[1:]]
        if arguments[1:2] in (["serve"], ["wrap"]):  # These only supervise, and their children set Django up.
            load_command_class("studio", arguments[1]).run_from_argv(arguments)
        else:
            with collection_paused():
                django.setup()
                gc.freeze()
            execute_from_command_line(arguments)
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
