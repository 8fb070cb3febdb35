import pytest
from reading import items_in, papers_in, papers_of

from paperkin.errors import UnreadableError
from paperkin.readers.records import Notice, Withdrawn

OJS_RECORD = """<record><header><identifier>oai:ojs:article/1</identifier><datestamp/></header>
<metadata><dc xmlns="http://purl.org/dc/elements/1.1/">
  <title xml:lang="ru-RU">Разметка</title><title xml:lang="en-US">Markup</title>
  <creator xml:lang="en">Ivanov, Ivan</creator><creator xml:lang="ru">Иванов, Иван</creator>
  <subject xml:lang="ru">корпус; разметка</subject>
  <description xml:lang="ru">&lt;p&gt;We describe the&amp;nbsp;markup.&lt;/p&gt;</description>
  <date>2020-03-01</date><language>rus</language><language>eng</language>
  <identifier>https://example.org/article/view/1</identifier>
  <source xml:lang="en">Bulletin; Vol. 3 No. 2 (2020); 1-9</source>
  <source xml:lang="ru">Вестник; Том 3 № 2 (2020); 1-9</source><source>10.1234/issue</source>
</dc></metadata></record>"""
DELETED = '<record><header status="deleted"><identifier>oai:ojs:2</identifier></header></record>'
JATS = """<article xml:lang="ru"><front><article-meta>
  <article-id pub-id-type="doi">10.1234/a</article-id>
  <title-group><article-title>Разметка <italic>корпуса</italic><xref>1</xref></article-title>
    <trans-title-group xml:lang="en"><trans-title>Markup</trans-title></trans-title-group>
  </title-group>
  <contrib-group content-type="editors"><contrib><name><surname>Ed</surname></name></contrib>
  </contrib-group>
  <contrib-group><contrib contrib-type="Author"><name-alternatives>
    <name xml:lang="en"><surname>Ivanov</surname></name>
    <name xml:lang="ru"><surname>Иванов</surname><given-names>Иван</given-names></name>
  </name-alternatives></contrib>
  <contrib contrib-type="editor"><name><surname>Петров</surname></name></contrib>
  </contrib-group>
  <pub-date><year>2020</year></pub-date>
  <abstract><title>Аннотация</title><p>Мы описываем разметку.</p></abstract>
  <trans-abstract xml:lang="en"><p>We describe the markup.</p></trans-abstract>
</article-meta></front><body><sec><title>Введение</title><p>Это текст.</p></sec>
</body>
<back><ref-list><ref><article-title>Чужая статья</article-title></ref></ref-list></back>
</article>"""


def response(records, base="https://example.org/oai"):
    return f"<OAI-PMH><request>{base}</request><ListRecords>{records}</ListRecords></OAI-PMH>"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.xml"


def test_an_ojs_record(path):
    [paper] = papers_in(path, response(OJS_RECORD))
    russian, english = paper.texts
    assert (russian.title, russian.keywords) == ("Разметка", ("корпус", "разметка"))
    assert (english.title, english.abstract) == ("Markup", "We describe the markup.")
    assert (paper.authors, paper.venue, paper.year) == (("Иванов, Иван",), "Вестник", 2020)
    assert (paper.doi, paper.url) == ("", "https://example.org/article/view/1")
    assert paper.citation == {"volume": "3", "number": "2", "pages": "1-9"}


def test_an_author_given_in_two_scripts_is_one_author(path):
    names = "".join(f"<creator>{name}</creator>" for name in ("Иванов И.", "Doe J.", "Ivanov I."))
    [paper] = papers_in(path, f"<record><dc><title>Разметка</title>{names}</dc></record>")
    assert paper.authors == ("Иванов И.", "Doe J.")


@pytest.mark.parametrize(
    ("creator", "authors"),
    [
        ("Doe, Jane; Tomsk State University; Tomsk, Russia", ("Doe, Jane",)),
        ("Doe, Jane; Roe, R.", ("Doe, Jane", "Roe, R.")),
        ("Ivanov, I.; Иванов, И.; МГУ", ("Ivanov, I.",)),
    ],
)
def test_a_creator_holds_more_than_one_name(path, creator, authors):
    notes = "<description>We mark.</description><description>Comment: 9 pages</description>"
    record = f"<record><dc><title>Markup</title><creator>{creator}</creator>{notes}</dc></record>"
    [paper] = papers_in(path, record)
    assert (paper.authors, paper.texts[0].abstract) == (authors, "We mark.")


def test_an_origin_names_the_repository_whatever_its_scheme(path):
    bases = ("https://example.org/a", "http://EXAMPLE.org/a/?verb=Identify", "http://example.org/b")
    one, same, other = (items_in(path, response(DELETED, base))[0] for base in bases)
    assert isinstance(one, Withdrawn)
    assert one.origin == same.origin != other.origin


def test_a_saved_error_is_reported(path):
    with pytest.raises(UnreadableError, match="badArgument"):
        items_in(path, '<OAI-PMH><error code="badArgument"/></OAI-PMH>')


@pytest.mark.parametrize(
    "content", [JATS, response(f"<record><header/><metadata>{JATS}</metadata></record>")]
)
def test_jats_with_its_translations(path, content):
    [paper] = papers_in(path, content)
    assert [(text.lang, text.title, text.abstract, text.body) for text in paper.texts] == [
        ("ru", "Разметка корпуса", "Мы описываем разметку.", "Введение\n\nЭто текст."),
        ("en", "Markup", "We describe the markup.", ""),
    ]
    assert (paper.authors, paper.year, paper.doi) == (("Иванов, Иван",), 2020, "10.1234/a")


@pytest.mark.parametrize(
    "content",
    [
        """<journal><journalInfo lang="ENG"><title>Mind</title></journalInfo><issue>
        <dateUni>202003</dateUni><articles><article><authors><author>
        <individInfo lang="RUS"><surname>Доу</surname></individInfo>
        <individInfo lang="ENG"><surname>Doe</surname><initials>Jane</initials></individInfo>
        </author></authors><artTitles><artTitle lang="ENG">Markup</artTitle></artTitles>
        <abstracts><abstract lang="ENG">We mark. It works.</abstract></abstracts>
        <codes><doi>10.1234/a</doi></codes></article></articles></issue></journal>""",
        """<journal><issue><dateUni>2020</dateUni></issue><articles><article><authors><author>
        <individInfo><surname>Doe</surname><initials>Jane</initials></individInfo></author>
        </authors><artTitles><artTitle lang="ANY">Markup</artTitle></artTitles>
        <abstracts><abstract>We mark. It works.</abstract></abstracts>
        <codes><doi>10.1234/a</doi></codes></article></articles></journal>""",
        """<xml><records><record><ref-type name="Journal Article">17</ref-type><contributors>
        <authors><author><style>Doe, Jane</style></author></authors></contributors><titles>
        <title><style>Markup</style></title><secondary-title>Mind</secondary-title></titles>
        <dates><year>2020</year></dates><abstract>We mark. It works.</abstract>
        <electronic-resource-num>10.1234/a</electronic-resource-num></record></records></xml>""",
        """<?xml version="1.0"?><PubmedArticleSet><PubmedArticle><MedlineCitation><Article><Journal>
        <JournalIssue><PubDate><Year>2020</Year></PubDate></JournalIssue><Title>Mind</Title>
        </Journal><ArticleTitle>Markup</ArticleTitle><Abstract><AbstractText>We mark.</AbstractText
        ><AbstractText>It works.</AbstractText></Abstract><AuthorList><Author>
        <LastName>Doe</LastName><ForeName>Jane</ForeName></Author></AuthorList></Article>
        </MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">10.1234/a</ArticleId>
        </ArticleIdList></PubmedData></PubmedArticle></PubmedArticleSet>""",
        """<article xmlns="http://pkp.sfu.ca"><publication date_published="2020-03-01">
        <id type="doi">10.1234/a</id><title locale="en_US">Markup</title>
        <abstract locale="en_US">We mark. It works.</abstract><authors><author>
        <givenname>Jane</givenname><familyname>Doe</familyname></author></authors>
        </publication></article>""",
    ],
    ids=["eLibrary", "eLibrary, flat", "EndNote", "PubMed", "OJS"],
)
def test_each_export_gives_the_same_paper(path, content):
    [paper] = papers_in(path, content)
    assert (paper.title, paper.texts[0].abstract) == ("Markup", "We mark. It works.")
    assert (paper.authors, paper.year, paper.doi) == (("Doe, Jane",), 2020, "10.1234/a")


@pytest.mark.parametrize(
    ("declaration", "encoding", "title"),
    [
        ("", "utf-8", "Разметка&nbsp;корпуса"),
        ("", "utf-8", "Разметка\x0bкорпуса"),
        ('\n<?xml version="1.0"?>', "utf-8", "Разметка корпуса"),
        ('<?xml version="1.0" encoding="utf-16"?>', "utf-8", "Разметка корпуса"),
        ('<?xml version="1.0" encoding="utf-8"?>', "cp1251", "Разметка корпуса"),
    ],
)
def test_harmless_faults_are_repaired_and_reported(path, declaration, encoding, title):
    items = items_in(
        path, declaration + JATS.replace("Разметка <italic>корпуса</italic>", title), encoding
    )
    assert isinstance(items[0], Notice)
    assert papers_of(items)[0].title == "Разметка корпуса"


def test_a_named_dtd_is_not_read_and_its_entities_still_mean_their_letters(path):
    (path.parent / "a.dtd").write_text('<!ENTITY ndash "from the DTD">')
    doctype = f'<!DOCTYPE article SYSTEM "{(path.parent / "a.dtd").as_uri()}">'
    [paper] = papers_in(path, doctype + JATS.replace("Markup", "Mark&ndash;up"))
    assert paper.title_in("en") == "Mark–up"


LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 9}">' for n in range(9))


@pytest.mark.parametrize("entities", [LAUGHS, '<!ENTITY e9 SYSTEM "{own_file}">'])
def test_entities_are_never_expanded(path, entities):
    (path.parent / "own.txt").write_text("private")
    declared = entities.format(own_file=(path.parent / "own.txt").as_uri())
    with pytest.raises(UnreadableError, match="never expanded"):
        items_in(path, f"<!DOCTYPE article [{declared}]>" + JATS.replace("Markup", "&e9;"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (JATS[:400], "not well-formed XML.*line"),
        ("<article>" * 1000, "nested deeper than the limit"),
        ("<?xml version='1.0'?><svg/>", "unknown kind, <svg>"),
    ],
)
def test_other_xml_is_refused_by_cause(path, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        items_in(path, content)
