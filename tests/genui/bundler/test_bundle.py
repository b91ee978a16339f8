import pytest
import quickjs

from genui.bundler import BundleError, bundle


def write(root, files):
    for name, source in files.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(source)


def test_modules_keep_their_own_scope_and_share_only_exports(tmp_path):
    write(
        tmp_path,
        {
            "lib/sum.js": "const base = 1;\nexport function add(n) { return base + n; }\n",
            "main.js": 'import {\n  add as plus,\n} from "./lib/sum.js";\nconst base = 40;\n'
            "export const answer = plus(base) + 1;\n",
        },
    )
    script = bundle("main.js", root=tmp_path).script
    assert quickjs.Context().eval(f'{script}["main.js"].answer') == 42


def test_only_the_stylesheets_of_imported_modules_are_bundled(tmp_path):
    write(tmp_path, {"a.js": "", "a.css": "a { color: red; }", "b.js": "", "b.css": "b { color: blue; }"})
    assert bundle("a.js", root=tmp_path).style == "a{color:red}"


def test_a_bundle_is_ascii_and_means_what_its_sources_do(tmp_path):
    source = 'export const answer = `“${"a–😀".replace(/[–—]/, "é")}”`;'
    write(tmp_path, {"a.js": source, "a.css": 'a::before { content: "−1"; }'})
    bundled = bundle("a.js", root=tmp_path)
    assert bundled.script.isascii()
    assert quickjs.Context().eval(f'{bundled.script}["a.js"].answer') == "“aé😀”"
    assert bundled.style == r'a::before{content:"\2212 1"}'


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.js": 'import { b } from "./b.js";', "b.js": 'import { a } from "./a.js";'}, "a.js -> b.js -> a.js"),
        ({"a.js": 'import { b } from "./b.js";'}, "no module b.js"),
        ({"a.js": "export default 1;"}, "export default 1"),
        ({"a.js": 'import { c } from "./b.js";', "b.js": ""}, "imports c, which b.js does not export"),
    ],
)
def test_what_cannot_be_joined_is_named(tmp_path, files, message):
    write(tmp_path, files)
    with pytest.raises(BundleError, match=message):
        bundle("a.js", root=tmp_path)
