"""Sphinx's settings for the book."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

project = html_title = "Seven Tiles"
extensions = [
    "myst_nb",
    "sphinx.ext.autodoc",
    "sphinx.ext.githubpages",
    "sphinx_copybutton",
    "book.markup",
]

nb_execution_mode = "off"  # the notebooks hold their outputs
nb_render_markdown_format = "myst"
myst_enable_extensions = ["attrs_block"]
myst_heading_anchors = 4
smartquotes = False  # a page must say what its notebook says

default_role = "code"
autodoc_typehints = "none"
autodoc_member_order = "bysource"
add_module_names = False
toc_object_entries_show_parents = "hide"

html_theme = "theme"
html_theme_path = ["."]
html_permalinks_icon = "#"
html_copy_source = html_use_index = html_domain_indices = False
copybutton_exclude = ".linenos, .gp, .go"
copybutton_selector = "div:not(.output) > div.highlight > pre"
