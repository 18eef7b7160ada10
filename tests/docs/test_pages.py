"""The manual's length, its links, and the names that it uses."""
import os
import re
import subprocess
import unittest
from pathlib import Path

from manual import HEADERS, MANUAL, PAGES, ROOT, anchors_of, excerpts_of, links_of, spans_of

MOST_WORDS = 25000


def help_of(*command):
    return subprocess.run([Path(os.environ["BUILD"], "vksight"), *command, "--help"], check=True,
                          capture_output=True, text=True).stdout


def inline_code(page):
    return " ".join(span.content for span in spans_of(page) if span.type == "code_inline")


class Pages(unittest.TestCase):
    def test_the_manual_is_short(self):
        words = sum(len(page.read_text("utf-8").split()) for page in MANUAL)
        print(f"{words} words")
        self.assertLessEqual(words, MOST_WORDS)

    def test_no_link_is_broken(self):
        for page in PAGES:
            for link in links_of(page):
                if link.startswith("https://"):
                    continue  # The tests have no network.
                with self.subTest(page=page.name, link=link):
                    name, _, anchor = link.partition("#")
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_every_page_and_picture_is_linked(self):
        linked = {(page.parent / link.partition("#")[0]).resolve()
                  for page in PAGES for link in links_of(page)}
        files = {file for file in (ROOT / "docs").rglob("*") if file.is_file()}
        self.assertEqual(files - linked, set())

    def test_every_page_is_in_the_menu_of_the_site(self):
        menu = (ROOT / "tools/site/mkdocs.yml").read_text("utf-8")
        self.assertEqual([page.name for page in MANUAL[1:] if f"/{page.name}" not in menu], [])

    def test_the_tests_that_excerpts_name_exist(self):
        for excerpt in (excerpt for page in PAGES for excerpt in excerpts_of(page)):
            if excerpt.tested_by:
                self.assertTrue((ROOT / excerpt.tested_by).is_file(), excerpt.place)

    def test_the_calls_and_constants_exist(self):
        def words_in(files):
            return set(re.findall(r"\w+", "".join(file.read_text("utf-8") for file in files)))

        public, private = words_in(HEADERS), words_in((ROOT / "src").rglob("*.h"))
        for page in PAGES:
            declared = public | private if page.name == "internals.md" else public
            # A name in both cases, such as vks_NAME_defaults, is a pattern.
            named = re.findall(r"\b(?:vks_[a-z0-9_]+|VKS_[A-Z0-9_]+)\b", inline_code(page))
            self.assertEqual(set(named) - declared, set(), page.name)

    def test_the_tables_of_options_name_real_ones(self):
        commands = re.findall(r"^  (\w+)  ", help_of(), re.MULTILINE)
        offered = set(re.findall(r"--[a-z][\w-]*", "".join(map(help_of, commands))))
        for page in PAGES:
            cells = re.findall(r"^\| (`--.*?) \|", page.read_text("utf-8"), re.MULTILINE)
            named = set(re.findall(r"--[a-z][\w-]*", " ".join(cells)))
            self.assertEqual(named - offered, set(), page.name)


unittest.main()
