"""A teacher's Markdown as HTML. Any HTML in it stays text."""

from markdown_it import MarkdownIt

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
CODE = "code_inline", "code_block", "fence"


def as_html(text: str) -> str:
    """Each block runs in the direction of its own words, and code from left to right."""
    blocks = MARKDOWN.parse(text)
    for block in blocks:
        if block.level == 0 and block.nesting == 1:
            block.attrSet("dir", "auto")
        for token in block, *(block.children or ()):
            if token.type in CODE:
                token.attrSet("dir", "ltr")
            elif token.type == "link_open":
                token.attrSet("target", "_blank")  # The lab stays open.
    return str(MARKDOWN.renderer.render(blocks, MARKDOWN.options, {}))
