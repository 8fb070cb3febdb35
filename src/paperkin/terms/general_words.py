"""Words that papers of every field use, and that nobody searches for. Model-written lemmas."""

from paperkin.text.lemmas import lemmas_of, russian_morphology
from paperkin.text.words import content_words, split_words

_ENGLISH = """
    able achieve address aim allow also analyse analysis analyze application apply approach area
    article aspect assess associate author available base basic basis best better case certain
    characteristic common compare comparison conclude conclusion conduct consider consist contain
    context create current data deal define demonstrate describe description design determine
    develop development devote difference different discuss due effect effective effectiveness
    establish evaluate examine example exist experiment explore factor feature field find finding
    first focus follow form four furthermore general give goal good great group high however
    identify identification important improve include increase indicate information introduce
    investigate issue key kind know large last lead level low made main major make many material
    mean method model modern moreover much necessary need new novel number objective observe obtain
    offer often one order outperform paper part particular perform place point possibility possible
    present previous principle problem process produce propose provide purpose question recent
    relate relation report represent require research result reveal role second set several show
    significant significantly similar simple small solve special specific state structure study
    suggest system take task technique therefore three thus time total two type use used useful
    using various way well widely within without work year
"""
_RUSSIAN = """
    автор актуальный анализ аспект большой важный вид внимание возможность возможный вопрос вывод
    высокий выявление главный год группа данные данный два доклад другой задача значение изучение
    информация использование исследование качество класс количество материал метод модель наиболее
    настоящий некоторый необходимый несколько новый область образ общий один описание определение
    определенный основа основной особенность особый отношение первый подход помощь понятие попытка
    построение представление применение пример принцип проблема процесс работа развитие различный
    разный разработка рамка результат решение роль ряд свойство связь система случай собой
    современный создание способ сравнение средство статья структура тип точка три уровень условие
    форма характеристика цель часть число эксперимент этап явление
"""
_GENERAL = {"en": frozenset(_ENGLISH.split()), "ru": frozenset(_RUSSIAN.split())}


def has_general_words(lang: str) -> bool:
    return lang in _GENERAL


def is_general(term: str, lang: str) -> bool:
    """A term of several words never is. A Russian verb or adverb always is."""
    words = content_words(split_words(term), lang)
    if len(words) != 1:
        return False
    if not _GENERAL.get(lang, frozenset()).isdisjoint([*words, *lemmas_of(words, lang, ())]):
        return True
    morphology = russian_morphology() if lang == "ru" and term.islower() else None
    if morphology is None or not morphology.word_is_known(words[0]):
        return False
    return morphology.parse(words[0])[0].tag.POS in ("INFN", "ADVB")
