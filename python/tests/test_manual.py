import re

import nbformat
import pytest
from nbclient import NotebookClient

import potentia


@pytest.mark.parametrize("name", ["README.md", "docs/python.md", "docs/reference/results.md"])
def test_a_page_prints_what_it_shows(name, root, capsys):
    """Its snippets follow one another, as one program."""
    page = (root / name).read_text("utf-8")
    snippets = re.findall(r"```python\n(.*?)```(?:\n\n```text\n(.*?)```)?", page, re.DOTALL)
    assert snippets
    names = {"__name__": __name__}
    for code, shown in snippets:
        exec(code, names)
        assert capsys.readouterr().out == shown


def test_the_notebook_runs(root):
    notebook = nbformat.read(root / "python/examples/tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    pages = [output.get("data", {}).get("text/html", "") for output in outputs]
    assert sum(page.startswith("<iframe") for page in pages) == 1
    assert sum("<table" in page and not page.startswith("<iframe") for page in pages) == 3


def test_the_version_is_the_engines(program):
    done = program("import runpy, sys; sys.argv[1:] = ['--version']; runpy.run_module('potentia')")
    assert done.stdout == f"potentia {potentia.__version__}\n"
