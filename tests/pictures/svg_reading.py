import base64
import re
from xml.etree import ElementTree


def drawn(thing):
    """The SVG that a notebook would show for `thing`, parsed."""
    (encoded,) = re.findall(r'<img src="data:image/svg\+xml;base64,([^"]+)"', thing._repr_html_())
    return ElementTree.fromstring(base64.b64decode(encoded))


def texts(svg):
    return [element.text for element in svg.iterfind(".//{*}text")]
