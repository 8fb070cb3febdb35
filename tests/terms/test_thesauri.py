"""SKOS and TBX."""

import pytest

from paperkin import UnreadableError
from paperkin.terms.files.formats import read_term_list

TURTLE = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<scheme> a skos:ConceptScheme ; skos:prefLabel "Insects"@en, "Насекомые"@ru .
<bee> a skos:Concept ; skos:prefLabel "bee"@en-GB, "пчела (насекомое)"@ru ;
    skos:hiddenLabel "bea"@en ; skos:altLabel "honeybee"@en .
"""
XL = """PREFIX xl: <http://www.w3.org/2008/05/skos-xl#>
<bee> xl:prefLabel <a>, [ xl:literalForm "пчела"@ru ] ; xl:altLabel <c> .
<a> xl:literalForm "bee"@en . <c> xl:literalForm "honeybee"@en .
"""
RDF = """<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE rdf:RDF [<!ENTITY skos "http://www.w3.org/2004/02/skos/core#">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
         xmlns:skos="http://www.w3.org/2004/02/skos/core#">
  <rdf:Description rdf:about="#bee" xml:lang="en">
    <rdf:type rdf:resource="&skos;Concept"/>
    <skos:prefLabel>bee</skos:prefLabel>
    <skos:prefLabel xml:lang="ru">пчела</skos:prefLabel>
  </rdf:Description>
  <skos:Concept rdf:about="#bee">
    <skos:altLabel xml:lang="en">honeybee</skos:altLabel></skos:Concept>
</rdf:RDF>
"""
TBX_2008 = """<martif type="TBX" xml:lang="en"><text><body><termEntry>
<langSet xml:lang="en-US"><tig><term>bee</term></tig>
  <ntig><termGrp><term>honey<hi>bee</hi></term></termGrp></ntig>
  <tig><term>wasp</term><termNote type="administrativeStatus">forbidden</termNote></tig></langSet>
<langSet xml:lang="ru"><tig><term>пчела</term></tig></langSet>
</termEntry></body></text></martif>
"""
TBX_3 = """<?xml version="1.0"?>
<tbx style="dct" xml:lang="en" xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="urn:min">
<text><body><conceptEntry id="c1"><langSec xml:lang="en">
  <termSec><term>bee</term></termSec><termSec><term>honeybee</term></termSec>
  <termSec><term>wasp</term>
    <min:administrativeStatus>deprecatedTerm-admn-sts</min:administrativeStatus></termSec>
</langSec><langSec xml:lang="ru"><termSec><term>пчела</term></termSec></langSec>
</conceptEntry></body></text></tbx>
"""


def pairs(path, languages=()):
    entries = read_term_list(path, languages)
    return {tuple(sorted((entry.term, entry.translation))) for entry in entries}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [TURTLE, XL, RDF, TBX_2008, TBX_3], ids=range(5))
def test_the_content_tells_the_format(tmp_path, text, encoding):
    (tmp_path / "download").write_text(text, encoding)
    assert pairs(tmp_path / "download") == {("bee", "пчела"), ("honeybee", "пчела")}


def test_two_alternative_labels_are_not_paired(tmp_path):
    labels = 'skos:prefLabel "fruit"@en, "фрукты"@ru; skos:altLabel "apples"@en, "груши"@ru'
    (tmp_path / "a.ttl").write_text(f"{TURTLE.splitlines()[0]}\n<a> {labels}.", "utf-8")
    assert pairs(tmp_path / "a.ttl") == {
        ("fruit", "фрукты"),
        ("apples", "фрукты"),
        ("fruit", "груши"),
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TURTLE.replace("@ru", "@en"), "all its terms are in one language, en"),
        (TURTLE.replace("@ru", ""), "do not say which language"),
        (TURTLE[:-20], "not valid Turtle"),
        (TURTLE.splitlines()[0], "names no concept"),
        (RDF[: RDF.index("  <skos:Concept")], "cut short"),
        (RDF.replace("]>", '<!ENTITY more "&skos;&skos;">]>'), "declares entities"),
        (TBX_2008.replace("пчела", ""), "one language, en"),
        (TBX_3[:-30], "not well-formed XML"),
        ('<?xml version="1.0"?><article/>', "neither TBX nor SKOS"),
    ],
    ids=range(9),
)
def test_a_file_with_no_pair_is_refused_by_cause(tmp_path, text, cause):
    (tmp_path / "terms").write_text(text, "utf-8")
    with pytest.raises(UnreadableError, match=cause):
        read_term_list(tmp_path / "terms")


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("paperkin.terms.files.formats.MOST_PAIRS", 1)
    (tmp_path / "terms").write_text(TBX_3, "utf-8")
    with pytest.raises(UnreadableError, match="limit of 1 pairs"):
        read_term_list(tmp_path / "terms")


def test_real_files(data):
    folder = data / "terminology"
    unesco = pairs(folder / "unesco-thesaurus.ttl.gz", ["en", "ru"])
    assert ("Right to education", "Право на образование") in unesco
    assert ("Talent", "Talento") not in unesco
    assert len(unesco) > 4420
    assert ("commit", "коммит") in pairs(folder / "weblate.en-ru.tbx")
    assert ("cúmulo abierto", "open cluster") in pairs(folder / "astronomy.v3.tbx")
    with pytest.raises(UnreadableError, match="Its languages are en, es"):
        pairs(folder / "astronomy.v3.tbx", ["en", "ru"])
