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
