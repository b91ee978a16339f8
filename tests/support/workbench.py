"""Steps on a tool's page. They use the keyboard, since a click can miss while the preview above is still growing."""


def type_spec(page, text):
    if not page.get_by_label("Spec").is_visible():
        page.locator("summary", has_text="Edit the spec").press("Enter")
    page.get_by_label("Spec").fill(text)


def save_spec(page, text):
    type_spec(page, text)
    page.get_by_role("button", name="Save as a new version").press("Enter")
