"""The places where people talk to the bot. A channel only carries messages and draws replies."""

from core.language import Language


def read_language_tag(tag: str) -> Language:
    """Choose the language to speak to a browser, an app or a locale that names its own, such as `zh-CN`."""
    return "zh" if tag.lower().startswith("zh") else "en"
