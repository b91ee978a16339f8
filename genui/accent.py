"""A team's accent colour, and the shades of it that keep their contrast in a light and in a dark theme."""

import colorsys
import re
from functools import lru_cache

_AA_CONTRAST = 4.5
# Hosts choose the backgrounds. These are the darkest of a light theme and the lightest of a dark theme that text must
# be readable on, hovered rows included.
_LIGHT_SURFACE, _DARK_SURFACE = "#e8e8e8", "#3c3c3c"
_WHITE, _BLACK = "#ffffff", "#000000"
# With less contrast against the page, a filled button no longer looks like a button.
_VISIBLE_CONTRAST = 1.25
_STEPS = 200


class AccentError(ValueError):
    """The text is not a colour. The message says how to write a colour."""


def parse_accent(text: str) -> str:
    """Returns the colour as "#rrggbb", or "" for no colour. Raises AccentError."""
    if not (given := text.strip()):
        return ""
    # A shell takes "#" for the start of a comment, so it may be left out.
    if not (match := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", given.lower())):
        raise AccentError(f'"{given[:40]}" is not an accent colour. Write 3 or 6 hexadecimal digits, such as #0f766e.')
    digits = match[1]
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


@lru_cache
def accent_style(accent: str) -> str:
    """The CSS that gives a page this accent, or "" for no accent. The variables are declared in `runtime/dom.css`."""
    if not (colour := parse_accent(accent)):
        return ""
    on_light, on_dark = shade_for_light(colour), _readable(colour, _DARK_SURFACE, towards=1)
    # A button keeps the colour as it was given, unless it would vanish into the page.
    light_fill = colour if _contrast(_WHITE, colour) >= _VISIBLE_CONTRAST else on_light
    dark_fill = colour if _contrast(colour, _DARK_SURFACE) >= _VISIBLE_CONTRAST else on_dark
    return (
        f":root{{--accent:light-dark({on_light},{on_dark});"
        "--accent-bg:color-mix(in srgb,var(--accent) 8%,var(--bg));"
        f"--fill:light-dark({light_fill},{dark_fill});"
        f"--on-fill:light-dark({_label_on(light_fill)},{_label_on(dark_fill)})}}"
    )


@lru_cache
def shade_for_light(colour: str) -> str:
    """The shade that is readable as text on a light page, and under a white label."""
    return _readable(colour, _LIGHT_SURFACE, towards=0)


def _readable(colour: str, surface: str, *, towards: int) -> str:
    """The nearest shade of the same hue with enough contrast. `towards` is 0 to darken, and 1 to lighten."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    levels = (lightness + (towards - lightness) * step / _STEPS for step in range(_STEPS + 1))
    shades = (_written(colorsys.hls_to_rgb(hue, level, saturation)) for level in levels)
    return next(
        shade
        for shade in shades
        if (_contrast(shade, surface) if towards else _contrast(surface, shade)) >= _AA_CONTRAST
    )


def _label_on(fill: str) -> str:
    return _WHITE if _contrast(_WHITE, fill) >= _AA_CONTRAST else _BLACK


def _contrast(lighter: str, darker: str) -> float:
    """WCAG's contrast ratio. It is below 1 if the first colour is in fact the darker."""
    return (_luminance(lighter) + 0.05) / (_luminance(darker) + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _channels(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour[1:])]


def _written(channels: tuple[float, float, float]) -> str:
    return "#" + bytes(round(channel * 255) for channel in channels).hex()
