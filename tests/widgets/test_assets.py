import re
from collections import Counter

from reversi_edu.widgets import assets


def test_joined_scripts_import_nothing_and_declare_no_name_twice():
    entries = [
        path.name for path in assets.FRONTEND.glob("*.js") if "export default" in path.read_text("utf-8")
    ]
    assert "play.js" in entries
    for entry in entries:
        script = assets.script(entry)
        assert re.findall(r"^(?:import|export) \w*", script, re.MULTILINE) == ["export default"]
        declared = Counter(re.findall(r"^(?:function|const|let|class) (\w+)", script, re.MULTILINE))
        assert max(declared.values()) == 1, declared.most_common(1)


def test_none_may_arrive_as_undefined():
    strict = [
        path.name
        for path in assets.FRONTEND.glob("*.js")
        if re.search("[!=]== null", path.read_text("utf-8"))
    ]
    assert strict == []


def test_no_class_is_defined_in_two_style_sheets():
    """A page holds every widget's styles at once."""
    sheets = [path.read_text("utf-8") for path in assets.FRONTEND.glob("*.css")]
    defined = Counter(
        name for sheet in sheets for name in set(re.findall(r"^\.(rv-[\w-]+)(?: \{|,)$", sheet, re.MULTILINE))
    )
    assert [name for name, count in defined.items() if count > 1] == []
