"""Where a call and its view are on the playground's page."""


def call_of(page, name):
    return page.get_by_role("group", name=f"Call of {name}").last


def view_of(page, name):
    return call_of(page, name).frame_locator("iframe").frame_locator("iframe")
