import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.importing.markup import drop_hidden

PIECES = ["SECRET", "\n", "[hide]", "[HIDE=5]", "[/hide]", "[quote]", "[/quote]", "[code][/hide][/code]", "[hi", "de]"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("before [hide=d3,100]x[/hide] after", "before\nafter"),
        ("before [HIDE]x", "before"),
        ("before [hide]x[hide]y[/hide]z", "before"),
        ("before [hide]x[/hidereply]y", "before"),
        ("[hide]x[/hide] [hidereply]y[/hidereply] after", "after"),
        ("no [hidden costs][/hide]", "no [hidden costs][/hide]"),
    ],
)
def test_hidden_text_is_cut_and_the_rest_is_kept(text, shown):
    assert drop_hidden(text) == shown


@given(st.lists(st.sampled_from(PIECES)), st.sampled_from(["", "[/hide]"]))
def test_nothing_inside_the_outermost_tags_is_kept(pieces, ending):
    inside = "".join(piece for piece in pieces if ending or "/hide" not in piece)
    assert drop_hidden(f"shown [hide]{inside}{ending}") == "shown"
