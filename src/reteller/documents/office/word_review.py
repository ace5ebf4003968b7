"""Take the marks of its review out of a Word file: comments and tracked changes."""

from __future__ import annotations

from lxml import etree

from reteller.documents.office.xml import Element, first, remove, select, tag

REVIEW_PARTS = ("comments", "commentsExtended", "commentsIds", "commentsExtensible", "people")
COMMENT_MARKS = ".//w:commentRangeStart | .//w:commentRangeEnd | .//w:commentReference"
CHANGE_MARKS = (
    *("del", "moveFrom", "cellIns", "cellDel", "cellMerge", "numberingChange", "tblGridChange"),
    *(f"move{way}Range{end}" for way in ("From", "To") for end in ("Start", "End")),
    *(f"{kind}Change" for kind in ("rPr", "pPr", "sectPr", "tblPr", "tblPrEx", "trPr", "tcPr")),
)


def remove_comments(story: Element) -> None:
    remove(*select(story, COMMENT_MARKS))


def accept_changes(story: Element) -> None:
    remove(*select(story, ".//w:tr[w:trPr/w:del]"))
    remove(*select(story, ".//w:tbl[not(.//w:tr)]"))
    joined = select(story, ".//w:p[w:pPr/w:rPr[w:del or w:moveFrom]]")  # their ends were deleted
    etree.strip_elements(story, *(tag(f"w:{name}") for name in CHANGE_MARKS))
    etree.strip_tags(story, tag("w:ins"), tag("w:moveTo"))
    for paragraph in joined:
        if (following := first(paragraph, "following-sibling::*[1][self::w:p]")) is not None:
            start = len(select(following, "w:pPr"))
            following[start:start] = select(paragraph, "*[not(self::w:pPr)]")
            remove(paragraph)
