from playwright.sync_api import expect

from tests.support.model import ScriptedModel, failure
from tests.support.product import PASSWORD, Product


def test_list_choose_test_save_and_remove(page, tmp_path):
    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    with ScriptedModel() as model, Product(tmp_path, "serve", "--port", "0", "--workers", "0") as product:
        page.goto(product.url)
        page.get_by_label("Username").fill("ada")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_label("Team name").fill("Acme")
        page.keyboard.press("Enter")
        page.get_by_role("link", name="Model", exact=True).click()
        in_use = page.get_by_role("region", name="Current model")
        expect(in_use).to_contain_text("No model is set")

        page.get_by_label("Provider").select_option("ollama")
        expect(page.get_by_text("OLLAMA_CONTEXT_LENGTH")).to_be_visible()
        page.get_by_label("URL").fill(model.origin)
        page.get_by_label("API key").fill("typed-once")
        press("List models")
        page.get_by_label("Choose from 2 models").select_option("another")

        model.will_answer(failure(404, "Not pulled."), {"status": "ready"})
        press("Test")
        expect(page.get_by_role("alert")).to_contain_text("Not pulled.")
        press("Test")
        expect(page.get_by_text("another answered in")).to_be_visible()
        assert {request.headers["authorization"] for request in model.requests} == {"Bearer typed-once"}

        press("Save model")
        expect(in_use).to_contain_text("another · Ollama")
        expect(page.get_by_label("API key")).to_be_empty()
        expect(page.get_by_role("region", name="Usage and limits")).to_contain_text("940 tokens this month")

        page.once("dialog", lambda dialog: dialog.accept())
        press("Remove")
        expect(in_use).to_contain_text("No model is set")
