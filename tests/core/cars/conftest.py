import pytest

from core.cars import load_car_finder

# Model-written rows with the kinds of name that real catalogues hold.
ROWS = [
    ("本田", "本田(进口)", "里程"),
    ("本田", "东风本田", "本田CR-V"),
    ("大众", "大众(进口)", "迈腾(进口)"),
    ("日产", "日产(进口)", "Xenon"),
    ("日产", "日产(进口)", "Start"),
    ("福特", "福特(进口)", "福特ABC"),
    ("云雀汽车", "贵航云雀", "云雀Q9"),
    ("云雀汽车", "贵航云雀", "骐珑"),
    ("云雀汽车", "贵航云雀", "希望"),
    ("云雀汽车", "贵航云雀", "电动汽车"),
]


@pytest.fixture(scope="session")
def finder():
    return load_car_finder(None)


@pytest.fixture(scope="session")
def imported_finder():
    return load_car_finder(None, ROWS)
