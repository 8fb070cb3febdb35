"""The words that head each part of a paper. Another language needs only its words added here."""

import re


def _any_of(phrases: str) -> str:
    """Letters may be spaced out, as in `A B S T R A C T`."""
    spelled = (re.sub(r"\s", "", phrase) for phrase in phrases.split(","))
    return "|".join(r"[\s-]{0,3}".join(map(re.escape, phrase)) for phrase in spelled)


def _label(phrases: str) -> re.Pattern[str]:
    """It stands alone, or before punctuation, or in capitals before its text."""
    set_off = rf"(?i:{_any_of(phrases)})[^\S\n]*(?:[.:：—–]|-\s|\n|$)"
    in_capitals = rf"(?:{_any_of(phrases.upper())})\s+(?=\w[a-zа-я ])"
    return re.compile(rf"(?:{set_off}|{in_capitals})[\s.:—–-]*")


def _heading(phrases: str) -> re.Pattern[str]:
    """It stands alone, perhaps numbered, perhaps beside its translation."""
    words = f"(?:{_any_of(phrases)})"
    return re.compile(rf"(?:[\dIVX]{{1,3}}\.?\s*)?{words}(?:\s*[/(|]\s*{words}\)?)?\s*[.:]?$", re.I)


ABSTRACT = _label(
    "abstract, summary, annotation, аннотация, резюме, реферат, анотація, аңдатпа, résumé, resume, "
    "resumo, resumen, zusammenfassung, kurzfassung, riassunto, streszczenie, abstrak, abstrakt, "
    "özet, 摘要, 要旨, 초록"
)
KEYWORDS = _label(
    "keywords and phrases, additional keywords and phrases, keywords, index terms, ключевые слова, "
    "ключевые слова и фразы, ключові слова, түйін сөздер, mots clés, palavras chave, "
    "palabras clave, schlüsselwörter, schlagwörter, parole chiave, słowa kluczowe, kata kunci, "
    "anahtar kelimeler, 关键词, キーワード"
)
CITATION = _label(
    "for citation, citation, cite as, how to cite, to cite this article, acm reference format, "
    "для цитирования, цитирование, ссылка для цитирования, образец цитирования, como citar"
)
ASIDE = re.compile(
    r"(?:УДК|ББК|ГРНТИ|UDC|DOI|EDN|JEL|MSC|PACS|e?-?ISSN|ISBN|ORCID|E-?mail|CCS Concepts|Copyright"
    r"|Received|Accepted|Поступила|Благодарности|Финансирование|arXiv)\b|©|https?://\S+$",
    re.I,
)
CLASS_NUMBER = re.compile(r"УДК\b")
INTRODUCTION = _heading(
    "introduction, background, введение, вступление, вступ, introdução, introducción, einleitung, "
    "contents, table of contents, содержание, оглавление, 引言"
)
ABSTRACT_SECTION = _label(
    "background, objective, objectives, aim, aims, purpose, methods, materials and methods, "
    "results, findings, conclusion, conclusions, цель, цель исследования, методы, "
    "материалы и методы, материал и методы, результаты, выводы, заключение"
)
REFERENCES = _heading(
    "references, reference, reference list, list of references, bibliography, "
    "literature, literature cited, "
    "works cited, references and notes, bibliographical references, литература, список литературы, "
    "библиография, библиографический список, список источников, источники и литература, "
    "список источников и литературы, список использованной литературы, использованная литература, "
    "список использованных источников, список цитируемой литературы, библиографические ссылки, "
    "література, список літератури, références, bibliographie, referências, referencias, "
    "referências bibliográficas, bibliografía, bibliografia, literatur, literaturverzeichnis, "
    "daftar pustaka, kaynakça, 参考文献"
)
ABOUT_AUTHORS = _heading(
    "сведения об авторах, сведения об авторе, информация об авторах, информация об авторе, "
    "об авторах, об авторе, about the authors, about the author, author information, "
    "information about the authors, information about the author"
)
APPENDIX = re.compile(
    r"(?:[A-Z][.\s]\s*)?(?:Appendix|Appendices|APPENDIX|Supplementary|Приложение|ПРИЛОЖЕНИЕ"
    r"|Chapter \d|CHAPTER \d|Глава \d|ГЛАВА \d)"
)
GENRE = _heading(
    "article, research article, original article, original research, original paper, review, "
    "review article, research paper, regular article, full length article, open access, preprint, "
    "research, short communication, case report, editorial, article info, научная статья, "
    "оригинальная статья, обзорная статья, оригинальные исследования, на правах рукописи"
)
PERIODICAL = re.compile(
    r"\b(?:journal|proceedings|transactions|letters|bulletin|вестник|известия|журнал|труды"
    r"|ученые записки|sciencedirect|vol\.|volume \d|том \d)|№\s*\d",
    re.I,
)
INSTITUTION = re.compile(
    r"\b(?:universi|institut|department|faculty|school of|college|laborator|academy|center|centre"
    r"|research|labs?\b|inc\b|ltd\b"
    r"|университет|институт|кафедр|факультет|академи|министерств|ран\b)|@",
    re.I,
)
