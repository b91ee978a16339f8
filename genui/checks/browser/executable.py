"""Finds a browser to run the checks in."""

import os
import shutil
from pathlib import Path

_NAMES = (
    *("chromium-headless-shell", "chromium", "chromium-browser"),
    *("google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge"),
)
_ON_MACOS = [
    f"{folder}/{name}.app/Contents/MacOS/{name}"
    for folder in ("/Applications", "~/Applications")
    for name in ("Chromium", "Google Chrome", "Microsoft Edge")
]
_ON_WINDOWS = [
    f"%{folder}%/{program}"
    for folder in ("ProgramFiles", "ProgramFiles(x86)", "LocalAppData")
    for program in ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
]
_PLAYWRIGHT_FOLDERS = ("$PLAYWRIGHT_BROWSERS_PATH", "~/.cache/ms-playwright", "~/Library/Caches/ms-playwright")


def find_browser(setting: str = "") -> str | None:
    """The path of Chromium: the setting (a path, a name, or "none" for no browser), else PATH and the usual places."""
    setting = setting.strip()
    if setting.lower() == "none":
        return None
    candidates = [setting] if setting else [*_NAMES, *_ON_MACOS, *_ON_WINDOWS, *_installed_by_playwright()]
    return next(filter(None, (shutil.which(_expanded(candidate)) for candidate in candidates)), None)


def _installed_by_playwright() -> list[str]:
    pattern = "chromium_headless_shell-*/*/*headless[-_]shell"
    return [str(path) for folder in _PLAYWRIGHT_FOLDERS for path in sorted(Path(_expanded(folder)).glob(pattern))[::-1]]


def _expanded(path: str) -> str:
    return os.path.expandvars(os.path.expanduser(path))  # noqa: PTH111 (Path would drop a leading "./")
