"""Steps in the studio's pages. They use the keyboard, since a click can miss while a preview is still growing."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name).press("Enter")


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).press("Enter")


def preview_in(page, place="#stage"):
    """The view in sight. While Adjust changes it, the next one starts in an inert layer."""
    return page.frame_locator(f"{place} iframe:not([inert] > *)").frame_locator("iframe")


def unfold(page, heading):
    if closed := page.locator("details:not([open]) > summary", has_text=heading).all():
        closed[0].press("Enter")


def spec_editor(page):
    return page.get_by_label("Spec", exact=True)


def type_spec(page, text):
    unfold(page, "Edit the spec")
    spec_editor(page).fill(text)


def save_spec(page, text):
    type_spec(page, text)
    press(page, "Save as a new version")


def open_part(page, name):
    """Opens Adjust on a part of the view."""
    unfold(page, "Adjust")
    page.get_by_role("group", name="Parts", exact=True).get_by_role("button", name=name).press("Enter")


def label_field(page, field, label):
    page.get_by_label(f"Edit {field}", exact=True).press("Enter")
    page.get_by_label(f"Label of {field}", exact=True).fill(label)


def retitle(page, title):
    unfold(page, "Adjust")
    page.get_by_label("Title", exact=True).fill(title)
    save_changes(page)


def save_changes(page):
    """Returns once the new version is on show and has passed its checks."""
    heading = page.locator("#review h2")
    before = heading.inner_text()
    press(page, "Save changes")
    expect(heading).not_to_have_text(before)
    expect(page.locator("#checks header .badge")).to_contain_text("Passed", timeout=90_000)
