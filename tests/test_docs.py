import re


def test_every_link_in_the_docs_leads_somewhere(pytestconfig):
    root = pytestconfig.rootpath
    links = [
        (page, link)
        for page in (root / "README.md", *root.glob("docs/*.md"))
        for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
