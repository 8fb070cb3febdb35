import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperkin.text.cleaning import clean, clean_body


@pytest.mark.parametrize(
    ("raw", "plain"),
    [
        ("a&amp;nbsp;b &amp;amp; &#1103; &#x44F;", "a b & я я"),
        ("<p>One.</p><p>T<b>w</b>o<br/>H<sub>2</sub>O</p>", "One. Two H2O"),
        ("&lt;p class=&quot;x&quot;&gt;Escaped&lt;/p&gt;", "Escaped"),
        ("<jats:p>In <jats:italic>vivo</jats:italic></jats:p>", "In vivo"),
        ("<!--[if mso]>junk<![endif]--><style>p {a: b}</style><o:p></o:p>Text", "Text"),
        ("<p>The &lt;b&gt; tag makes <b>bold</b></p>", "The <b> tag makes bold"),
        ("<P>The <table> tag<P>Its <i> own </i> use", "The <table> tag Its own use"),
        ("one <br> two <br /> three <hr> four. <p> Five <li> Six", "one two three four. Five Six"),
        (
            "elements <i> in vivo </i> and <b> tags </b>",
            "elements in vivo and tags",
        ),
        ("<b> Abstract cut short in <i>vi", "Abstract cut short in vi"),
        ("  tabs\tand\r\nlines\xa0 ", "tabs and lines"),
        ("nul\0 \x1b[32mgreen\x1b[0m \ud83d\ufeffgone", "nul green gone"),
        ("и\u0306од, ﬁne, soft\xadhyphen", "йод, fine, softhyphen"),
        ("litera-\nture, разме-\r\n тка", "literature, разметка"),
        ("cross-\nlingual, rule-\nbased, COVID-\nlike", "cross-lingual, rule-based, COVID-like"),
        ("co-\nauthor and co-author", "co-author and co-author"),
        ("pre-\nand post-editing", "pre- and post-editing"),
        ("РАЗМЕ-\nТКА, Санкт-\nПетербург", "РАЗМЕТКА, Санкт-Петербург"),
    ],
)
def test_text_is_made_plain(raw, plain):
    assert clean(raw) == plain


@pytest.mark.parametrize(
    "text",
    [
        "x<y",
        "a<b and c>d",
        "p<0.05, n>3",
        "the <unk> token",
        "The <b> and <table> tags in old pages",
        "Теги <b>, <i> и <p> в HTML",
        "Why <table> Is Slow, and <div> Is Not",
        "<font> considered harmful",
        "The <b> and </b> tags, the <br> element and “<sup>”",
        "Text in <p> or <li> is kept",
        "R&D; AT&T",
        "?a=1&copy=2",
        "می\u200cرود",
    ],
)
def test_what_only_looks_like_markup_survives(text):
    assert clean(text) == text


def test_a_body_keeps_its_paragraphs():
    assert clean_body("One\nline.\r\n \r\n\r\nTwo.<p>Three.</p>") == "One line.\n\nTwo.\n\nThree."


PIECES = [
    "&",
    "amp;",
    "lt;",
    "gt;",
    "<",
    ">",
    "p",
    "b",
    "-",
    "<b>",
    "</b>",
    "<p>",
    " tag",
    "\n",
    " ",
    "\xad",
    "\u0301",
    "&#10;",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=25).map("".join))
def test_cleaning_twice_changes_nothing(text):
    assert clean(clean(text)) == clean(text)
    assert clean_body(clean_body(text)) == clean_body(text)
    assert "\n" not in clean(text)
