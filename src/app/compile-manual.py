"""Turns docs/*.md into a GResource for the help window: for each page a GtkBuilder file, and its text to search.
The index in README.md gives the pages their parts and their order.

Usage: compile-manual.py DOCS COMPILE_RESOURCES OUTPUT DEPFILE
       compile-manual.py DOCS --check [SOURCE]   lists dead links and topics, and pages that the index lacks
"""

import html
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

import markdown  # type: ignore

PREFIX = "/org/ballast/Ballast/manual"
PANGO_TAGS = {"strong": "b", "em": "i", "code": "tt"}
HEADING_STYLES = {"h1": "title-1", "h2": "title-2"}
# A table's cell with no more characters than this stays on one line.
SHORT_CELL = 14


def text_of(element: Element) -> str:
    return "".join(element.itertext())


def anchor_of(heading: Element) -> str:
    """As on the forges that show docs/, so that the same links work in both."""
    return re.sub(r"[^\w\- ]", "", text_of(heading).lower()).replace(" ", "-")


def parse(path: Path) -> Element:
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix != ".md":
        return fromstring(f"<page><h1>{html.escape(path.name)}</h1><pre>{html.escape(text)}</pre></page>")
    parser = markdown.Markdown(extensions=["tables", "fenced_code", "sane_lists"], output_format="xhtml")
    # A word in angle brackets is text.
    parser.preprocessors.deregister("html_block")
    parser.inlinePatterns.deregister("html")
    page = fromstring("<page>" + re.sub(r"&\w+;", lambda m: html.escape(html.unescape(m[0])), parser.convert(text))
                      + "</page>")
    # In a table, a bar is escaped even in code.
    for code in page.findall(".//td//code"):
        code.text = text_of(code).replace("\\|", "|")
    return page


def add(parent: Element, kind: str, style: str = "", **properties: object) -> Element:
    widget = SubElement(parent if parent.tag == "interface" else SubElement(parent, "child"), "object", {"class": kind})
    for name, value in properties.items():
        SubElement(widget, "property", name=name.replace("_", "-")).text = str(value)
    for name in style.split():
        SubElement(SubElement(widget, "style"), "class", name=name)
    return widget


def add_label(parent: Element, markup: str, style: str = "", **properties: object) -> Element:
    defaults = {"use_markup": True, "wrap": True, "wrap_mode": "word-char", "xalign": 0, "yalign": 0}
    label = add(parent, "GtkLabel", style, label=markup, **{**defaults, **properties})
    if "<a " in markup:
        SubElement(label, "signal", name="activate-link", handler="follow_link", swapped="yes")
    return label


class Manual:
    def __init__(self, docs: Path) -> None:
        self.docs = docs
        self.pending = sorted(docs.glob("*.md"))
        self.sources = set(self.pending)
        self.files: dict[str, bytes] = {}
        self.topics: set[str] = set()
        self.links: list[tuple[Path, str]] = []
        self.path = docs
        while self.pending:
            self.path = self.pending.pop()
            self.add_page()
        self.parts = self.read_index(docs.parent / "README.md")
        self.files["contents"] = "\n".join(f"{page}\t{part}" for page, part in self.parts.items()).encode()

    def read_index(self, readme: Path) -> dict[str, str]:
        """A table whose rows all begin with a link to a page is a part of the manual, named by its first header."""
        self.sources.add(readme)
        parts: dict[str, str] = {}
        for table in parse(readme).iter("table"):
            rows = [row[0].findall("a") for row in table.findall("tbody/tr")]
            if all(rows):
                parts |= {Path(link.attrib["href"]).stem: table.findtext("thead/tr/th", "") for link in sum(rows, [])}
        return {page: part for page, part in parts.items() if page + ".txt" in self.files}

    def name_of(self, path: Path) -> str:
        if path.parent == self.docs and path.suffix == ".md":
            return path.stem
        return "-".join(path.relative_to(self.docs.parent).parts)

    def resolve(self, address: str) -> str:
        """The topic that a link leads to, or nothing. A file of the project that is linked becomes a page too."""
        if re.match(r"\w+:", address):
            return address
        name, mark, anchor = address.partition("#")
        path = (self.path.parent / name).resolve() if name else self.path
        if not path.is_file() or not path.is_relative_to(self.docs.parent):
            if not path.exists():
                self.links.append((self.path, address))
            return ""
        if path not in self.sources:
            self.sources.add(path)
            self.pending.append(path)
        self.links.append((self.path, self.name_of(path) + mark + anchor))
        return self.links[-1][1]

    def markup(self, element: Element) -> str:
        parts = [html.escape(element.text or "", quote=False)]
        for child in element:
            inner = self.markup(child)
            if child.tag == "a" and (topic := self.resolve(child.attrib["href"])):
                inner = f'<a href="{html.escape(topic)}">{inner}</a>'
            elif child.tag in PANGO_TAGS:
                inner = f"<{PANGO_TAGS[child.tag]}>{inner}</{PANGO_TAGS[child.tag]}>"
            parts += ["" if child.tag in ("ul", "ol") else inner, html.escape(child.tail or "", quote=False)]
        return re.sub(r"\s*\n\s*", " ", "".join(parts))

    def add_page(self) -> None:
        name = self.name_of(self.path)
        page = parse(self.path)
        interface = Element("interface")
        box = add(interface, "GtkBox", "manual", orientation="vertical", spacing=12)
        box.set("id", "page")
        self.topics.add(name)
        for block in page:
            self.add_block(box, block)
        self.files[name + ".ui"] = tostring(interface, encoding="utf-8")
        if self.path.parent == self.docs and self.path.suffix == ".md":
            title = page.find("h1")
            self.files[name + ".txt"] = f"{name if title is None else text_of(title)}\n{text_of(page)}".encode()

    def add_block(self, box: Element, block: Element) -> None:
        if re.fullmatch(r"h\d", block.tag):
            label = add_label(box, self.markup(block), HEADING_STYLES.get(block.tag, "title-4"), margin_top=12)
            topic = f"{self.name_of(self.path)}#{anchor_of(block)}"
            if topic not in self.topics:
                label.set("id", "#" + anchor_of(block))
            self.topics.add(topic)
        elif block.tag == "pre":
            add_label(box, text_of(block).rstrip(), "listing monospace", use_markup=False, selectable=True)
        elif block.tag == "table":
            self.add_table(box, block)
        elif block.tag in ("ul", "ol"):
            self.add_list(box, block)
        else:
            if text := self.markup(block).strip():
                add_label(box, text)
            for image in block.iter("img"):
                self.add_picture(box, image)

    def add_list(self, box: Element, items: Element) -> None:
        for number, item in enumerate(items, int(items.get("start", "1"))):
            row = add(box, "GtkBox", spacing=8, margin_start=8)
            add_label(row, "•" if items.tag == "ul" else f"{number}.", wrap=False)
            body = add(row, "GtkBox", orientation="vertical", spacing=6, hexpand=True)
            add_label(body, self.markup(item).strip())
            for inner in item.findall("ul") + item.findall("ol"):
                self.add_list(body, inner)

    def add_table(self, box: Element, table: Element) -> None:
        grid = add(box, "GtkGrid")
        for y, row in enumerate(table.iter("tr")):
            for x, cell in enumerate(row):
                width = min(len(text_of(cell)), SHORT_CELL) if len(row) <= 4 else -1
                label = add_label(grid, self.markup(cell), "heading" if cell.tag == "th" else "", width_chars=width,
                                  hexpand=x == len(row) - 1)
                layout = SubElement(label, "layout")
                SubElement(layout, "property", name="column").text = str(x)
                SubElement(layout, "property", name="row").text = str(y)

    def add_picture(self, box: Element, image: Element) -> None:
        path = (self.path.parent / image.attrib["src"]).resolve()
        if not path.is_file():
            self.links.append((self.path, image.attrib["src"]))
            return
        self.sources.add(path)
        self.files[self.name_of(path)] = path.read_bytes()
        picture = add(box, "GtkPicture", file=f"resource://{PREFIX}/{self.name_of(path)}", height_request=400,
                      alternative_text=image.get("alt", ""))
        SubElement(SubElement(picture, "accessibility"), "property", name="label").text = image.get("alt", "")

    def compile(self, compiler: str, output: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            root = Element("gresources")
            listing = SubElement(root, "gresource", prefix=PREFIX)
            for name, content in sorted(self.files.items()):
                Path(folder, name).write_bytes(content)
                SubElement(listing, "file", compressed="true").text = name
            Path(folder, "manual.xml").write_bytes(tostring(root))
            subprocess.run([compiler, "--generate-source", "--internal", "--c-name=ballast_manual", "--sourcedir",
                            folder, "--target", output, f"{folder}/manual.xml"], check=True)


def check(manual: Manual, sources: list[str]) -> int:
    topics = [(Path(source), topic) for source in sources
              for topic in re.findall(r'\{ "Ballast\w+", "(.*?)" \}', Path(source).read_text(encoding="utf-8"))]
    broken = [f"{path}: nothing is at {topic}" for path, topic in manual.links + topics if topic not in manual.topics]
    broken += [f"{path}: README.md's index lacks this page" for path in manual.docs.glob("*.md")
               if path.stem not in manual.parts]
    print("\n".join(broken) or f"{len(manual.links)} links and {len(topics)} topics lead somewhere")
    return 1 if broken else 0


def main(docs: str, *arguments: str) -> int:
    manual = Manual(Path(docs).resolve())
    if arguments[0] == "--check":
        return check(manual, list(arguments[1:]))
    compiler, output, depfile = arguments
    manual.compile(compiler, output)
    # The folder changes when a page is added to it.
    inputs = (str(path).replace(" ", "\\ ") for path in sorted({manual.docs, *manual.sources}))
    Path(depfile).write_text(f"{output}: {' '.join(inputs)}\n", encoding="utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
