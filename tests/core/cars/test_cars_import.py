import pytest
from typer.testing import CliRunner

from bot.cli.forum import commands
from core.cars import load_car_finder
from core.errors import CarloreError
from core.importing.cars import read_car_rows
from core.storage import open_store

ROWS = [("云雀", "贵航", "云雀Q9"), ("云雀", "贵航", "骐珑")]


def test_importing_twice_changes_nothing(settings, tmp_path):
    path = tmp_path / "cars.csv"
    path.write_text("brand,maker,model\n云雀,贵航,云雀Q9\n云雀,贵航,骐珑\n", "utf-8")
    first = CliRunner().invoke(commands, ["cars", "import", str(path)])
    store = open_store(settings)
    revision = store.read_revision()
    second = CliRunner().invoke(commands, ["cars", "import", str(path)])
    assert "2 added" in first.output
    assert "0 added" in second.output
    assert (store.list_catalogue(), store.read_revision()) == (ROWS, revision)
    assert load_car_finder(None, store.list_catalogue()).resolve("骐珑").brand.zh == "云雀"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (
            "汽车品牌车系一览表\n品牌,厂商,车系,车型\n云雀,贵航,云雀Q9,豪华型\n云雀,贵航,云雀Q9,舒适型\n云雀,贵航,骐珑,标准型\n",
            "gb18030",
        ),
        ("Model;Make;Manufacturer\n云雀Q9;云雀;贵航\n\n骐珑;;\n", "utf-8-sig"),
        ("brand\tmaker\tmodel\n云雀\t贵航\t\n\t\t云雀Q9\n\t\t骐珑\n", "utf-16"),
    ],
)
def test_a_table_is_read_as_people_save_it(tmp_path, text, encoding):
    (tmp_path / "cars.csv").write_text(text, encoding)
    assert read_car_rows(tmp_path / "cars.csv") == ROWS


@pytest.mark.parametrize(
    ("text", "cause"),
    [("brand,price\nZil,1\n", "model"), ("brand,model\n", "no models"), (f"brand,model\nZil,{'x' * 200}\n", "line 2")],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "cars.csv").write_text(text, "utf-8")
    with pytest.raises(CarloreError, match=cause):
        read_car_rows(tmp_path / "cars.csv")
