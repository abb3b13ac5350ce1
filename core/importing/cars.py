"""Reading an operator's table of cars."""

from pathlib import Path

from core.cars.catalogue import drop_brackets, spell
from core.errors import CarloreError
from core.importing import read_table

COLUMNS = {
    "brand": ["make", "marque", "brand name", "品牌", "品牌名称", "汽车品牌"],
    "maker": ["manufacturer", "factory", "厂商", "厂家", "厂商名称", "制造商", "生产厂家", "生产厂商"],
    # A Chinese table with both calls the model 车系 and its trim level 车型.
    "model": ["series", "model name", "车系", "车系名称", "车型", "车型名称", "型号"],
}
# The longest real names are about 40 characters. A longer cell is a description in the wrong column.
LONGEST_CELL = 100
# All the models ever sold number some tens of thousands, and every command that finds cars loads them all.
MOST_ROWS = 50_000


def read_car_rows(path: Path) -> list[tuple[str, str, str]]:
    """Read the distinct (brand, maker, model) rows of a table. Rows that name no model are headings, and skipped."""
    rows: dict[tuple[str, str, str], None] = {}
    above = ("", "")
    for line, cells in read_table(path, COLUMNS, required=["brand", "model"]):
        brand, maker, model = (" ".join(cells[name].split()) for name in COLUMNS)
        if max(map(len, (brand, maker, model))) > LONGEST_CELL:
            raise CarloreError(f"{path}, line {line}: a name is longer than {LONGEST_CELL} characters.")
        # A spreadsheet's merged cells give the brand and the maker on their first row only.
        above = (brand, maker) if brand else (above[0], maker or above[1])
        if any(map(str.isalnum, spell(drop_brackets(model)))):
            rows[*above, model] = None
        if len(rows) > MOST_ROWS:
            raise CarloreError(f"{path} has more than the limit of {MOST_ROWS:,} cars.")
    if not rows:
        raise CarloreError(f"{path} lists no models.")
    return list(rows)
