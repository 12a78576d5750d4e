"""The editor's language. English text is its own key."""

from functools import cache

import pygame
import yaml

import assets

LANGUAGES = {"en": "English", "zh": "简体中文"}
_active: dict[str, str] = {}
_language = "en"


@cache
def translations(language: str) -> dict[str, str]:
    merged: dict[str, str] = {}
    for file in sorted((assets.FOLDER / "translations" / language).glob("*.yaml")):
        merged |= yaml.load(file.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader)) or {}
    return merged


def system_language() -> str:
    preferred = (locale["language"] for locale in pygame.system.get_pref_locales())
    return next((language for language in preferred if language in LANGUAGES), "en")


def use_language(code: str) -> None:
    """Switch to a language's code, or to `system`."""
    global _active, _language
    _language = system_language() if code == "system" else code
    _active = translations(_language)


def language() -> str:
    return _language


def tr(text: str, /, **values: object) -> str:
    """The text in the current language, with `{name}` fields filled in."""
    translated = _active.get(text, text)
    return translated.format(**values) if values else translated


def title_of(word: str) -> str:
    """The English name of a choice or a type."""
    return word.replace("_", " ").capitalize()


def tr_word(word: str, field: str = "") -> str:
    """A choice or a type. A key such as `blend|Add` gives a word another translation in one field."""
    return _active.get(f"{field}|{title_of(word)}") or tr(title_of(word))


@cache
def _originals(in_language: str) -> dict[str, str]:
    return {translated: text for text, translated in translations(in_language).items()}


def english_of(translated: str) -> str:
    return _originals(_language).get(translated, translated)
