"""Files as people save them give the clean file's cases, or a message that names the remedy."""

import re
import subprocess
import sys

import numpy as np
import openpyxl
import polars as pl
import pytest

from rejectlab.files import read_scores, table

LABELS = [1, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 1]
SCORES = [0.57, 0.14, 0.6, 0.93, 0.29, 0.07, 0.8, 0.29, 0.41, 0.66, 0.02, 0.75]


def lines(row, header=None, words=("0", "1")):
    """Write the cases by a template: y label, s score, c with a decimal comma, p in per cent, i row."""
    rows = [
        row.format(y=words[y], s=s, c=str(s).replace(".", ","), p=round(100 * s), q=round(1 - s, 2), i=i)
        for i, (y, s) in enumerate(zip(LABELS, SCORES, strict=True), 1)
    ]
    return "\n".join(([] if header is None else [header]) + rows) + "\n"


PLAIN = lines("{y},{s}", "label,score")
FRENCH = lines("{y};{c}", "Dépistage;\n\nÉtat;Probabilité", ("sain", "très malade"))


@pytest.fixture
def save(tmp_path):
    def write(content, name="scores.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def assert_the_cases(data):
    assert data.y_true.tolist() == LABELS
    assert data.y_score.tolist() == SCORES


SHAPES = {
    "plain": (PLAIN, {}),
    "byte-order mark": (PLAIN.encode("utf-8-sig"), {"label": "label"}),
    "utf-16": (PLAIN.replace(",", "\t").encode("utf-16"), {}),
    "windows-1252": (
        FRENCH.replace("\n", "\r\n").encode("cp1252"),
        {"positive": "très malade", "label": "état"},
    ),
    "named encoding": (
        lines("{y},{s}", "結果,点", ("陰性", "陽性")).encode("cp932"),
        {"positive": "陽性", "encoding": "cp932"},
    ),
    "CR line ends": (
        lines("{s},{y}", "p,class", ("other", "buyer")).replace("\n", "\r"),
        {"positive": "buyer"},
    ),
    "R write.csv": (lines('"{i}","{y}","1",{s}', '"","Actual","Predicted","Probability"'), {}),
    "R write.table": (lines('"{i}" {y} {s}', '"y" "p"'), {"label": "y", "score": "p"}),
    "NumPy savetxt": (lines("{y}.000000e+00 {s:.18e}", "# y p"), {"label": "y", "score": "p"}),
    "aligned columns": (lines("  {y}    {s} ", "  y    p"), {}),
    "no header": (lines("{s},{y}"), {}),
    "no header, decimal commas": (lines("{y};{c}", words=("b", "a")), {"positive": "a"}),
    "quoted decimal commas": (lines('"{c}",0.5,{y}', "a,b,died"), {"score": "a"}),
    "one column a class": (lines("{y},{q},{s}", "Actual,P_0,P_1"), {"score": "P_1"}),
    "classes as column names": (lines("{y},{q},{s}", "label,0,1"), {"score": "1"}),
    "per cent": (lines("{y},{p}%", "label,score"), {}),
    "per cent with a space": (lines("{y};{p},0\xa0%", "label;score"), {}),
    "titles": ('Run 7, "final"\nRows,12\n\n' + PLAIN, {}),
    "empty rows": (PLAIN.replace("1,0.93", "\n  \n,\n1,0.93") + ",\n\n", {}),
    "spaces and case": (
        lines(" {y} , {s}", " Label , SCORE ", ("no", "yes")).replace("yes", "YES", 2),
        {"label": "label", "score": "score", "positive": "Yes"},
    ),
    "signed labels": (lines("{y},{s}", "y,p", ("-1", "+1")), {}),
    "words for booleans": (lines("{y}|{s}", "y|p", ("FALSE", "TRUE")), {}),
    "identifier and notes": (lines('{i}7,"a, b;\nc",{y},{s}', "case_id,note,label,score"), {}),
    "inch mark in the title": (
        'The 5" run\n' + PLAIN.replace("0.6\n", '0.6,3" x\n').replace("score", "score,n"),
        {},
    ),
    "title longer than the header": (lines("{y} {s}", "Scores of the best model\ny p"), {"label": "y"}),
    "details above an empty column": (lines("{y},{s},", "Run by,Lab\n\ny,p,note"), {}),
    "inch marks": (lines('{y},{s},5" disk', "label,score,note"), {}),
    "space before a quote": (lines('"a, {i}", {y}, "{s}"', "note, label, score"), {}),
    "columns by number": (lines("{y},{q},{s}", "y,p,p"), {"label": 1, "score": 3}),
    "row of units": (lines("{y},{s}", "y,p\nclass,share"), {"header_row": 2}),
    "negative named": (lines("{y},{s}", "y,p", ("ham", "spam")), {"negative": "ham"}),
    "a label that looks missing": (lines("{y},{s}", "y,p", ("NA", "EU")), {"negative": "NA", "label": "y"}),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_cases(save, shape):
    content, options = SHAPES[shape]
    data = read_scores(save(content), **options)
    assert_the_cases(data)
    assert data.left_out == {}


WEKA = "inst#,actual,predicted,prediction\n1,a,a,0.9\n2,b,b,0.8\n3,a,b,0.6\n4,b,a,0.55\n"
REFUSALS = {
    "no positive": (FRENCH, {}, "'très malade', 'sain'. Say which is positive with --positive"),
    "misspelt positive": (FRENCH, {"positive": "malde"}, "'sain', but not 'malde'"),
    "two scores": (lines("{y},{q},{s}", "y,p0,p1"), {}, "'p0' or 'p1'. Choose with --score"),
    "unnamed counts": (lines("{y},{s},{p}", "label,score,n"), {}, "--weight"),
    "two labels": (lines("{y},{y},{s}", "sex,died,p"), {}, "'sex' or 'died'. Choose with --label"),
    "a rival to label": (lines("{y},{y},{s}", "label,true_label,p"), {}, "Choose with --label"),
    "only predictions": (lines("{s},{y}", "p,prediction(label)"), {}, "predictions do not count"),
    "confidence": (WEKA, {"positive": "a", "score": "prediction"}, "confidence in whichever class"),
    "distance": (lines("{y},{s}", "same,distance"), {}, "--lower-is-positive"),
    "third label": (PLAIN + "2,0.5\n", {}, "Row 14 of column 'label' holds '2', a third label"),
    "missing score": ("Title\n\n" + PLAIN + "\n1,\n", {}, "Row 17 of column 'score' is empty"),
    "missing label": (PLAIN + "NA,0.5\n", {}, "Row 14 of column 'label' holds 'NA'"),
    "infinite score": (PLAIN + "1,inf\n", {}, "Row 14 of column 'score' holds 'inf'"),
    "spoilt first row": ("yes,oops\n" + lines("{y},{s}", words=("no", "yes")), {"positive": "yes"}, "Row 1 "),
    "spoilt row after a gap": (PLAIN.replace("\n1,0.57", "\n\n1,oops"), {}, "Row 3 of column 'score'"),
    "header of numbers": (lines("{y},{s}", "0,1"), {}, "--header-row 1"),
    "header of numbers with an index": (lines("{i},{y},{s}", ",0,1"), {}, "--header-row 1"),
    "huge whole number": (PLAIN + f"1,{2**53 + 1}\n", {}, "float64 would round"),
    "two tables": (PLAIN + "\n" + PLAIN, {"label": "label"}, "Row 15 of column 'label'"),
    "unquoted decimal commas": (lines("{y},{c}", "label,score"), {}, "Row 2 has 3 cells"),
    "a single list": ("result\n0,57\n1,14\n0,6\n1,93\n", {}, "--genuine"),
    "late long row": (PLAIN + "1,0.5\n" * 300 + "1,0,5\n", {}, "Row 314 has 3 cells"),
    "unclosed quote": (PLAIN + '1,"0.5\n0,0.4\n', {}, "Line 14 has a quotation mark"),
    "thousands or decimals": (
        "y;p\n1;1.234\n0;987\n",
        {"label": "y"},
        "Row 2 of column 'p' holds '1.234', which may",
    ),
    "some per cent": (PLAIN + "1,57%\n", {}, "row 14 has a percent sign"),
    "one class": ("y,p\n1,0.2\n1,0.3\n", {"label": "y"}, "both a positive and a negative"),
    "unknown column": (PLAIN, {"score": "prob"}, "no column 'prob'. Give --score one of 'label', 'score'"),
    "twin columns": (lines("{y},{q},{s}", "y,p,p"), {"score": "p"}, "a number: 2 or 3"),
    "label as score": (PLAIN, {"score": "label", "label": "label"}, "named twice"),
    "negative weight": ("y,p,w\n1,0.2,1\n0,0.3,-1\n", {"weight": "w"}, "Row 3 of column 'w'"),
    "empty": ("", {}, "empty"),
    "header only": ("label,score\n", {}, "no rows"),
    "broken workbook": (b"PK\x03\x04 and no more", {}, "damaged workbook"),
    "broken Parquet": (b"PAR1 and no more", {}, "damaged"),
    "gzip": (b"\x1f\x8b\x08", {}, "compressed"),
}


@pytest.mark.parametrize("shape", REFUSALS)
def test_a_doubtful_file_is_refused_by_name(save, shape):
    content, options, message = REFUSALS[shape]
    with pytest.raises(ValueError, match=f"^scores.csv: .*{re.escape(message)}"):
        read_scores(save(content), **options)


@pytest.mark.parametrize(
    ("cells", "decimal", "values"),
    [
        (["1.234", "987"], ",", [1234, 987]),
        (["1.234", "987"], ".", [1.234, 987]),
        (["1,234", "0,5"], None, [1.234, 0.5]),
        (["1,234", "2,500.5"], None, [1234, 2500.5]),
        (["1\u202f234,5", "−2"], None, [1234.5, -2]),
    ],
)
def test_a_column_has_one_decimal_mark(save, cells, decimal, values):
    path = save(f"label;score\n1;{cells[0]}\n0;{cells[1]}\n")
    assert read_scores(path, decimal=decimal).y_score.tolist() == values


def test_rows_left_out_are_counted(save):
    text = lines("spk{i} {y} {s}", words=("nontarget", "target")) + "a spoof 3\nb spoof 2\nc target nan\n"
    data = read_scores(save(text), positive="target", negative="nontarget", skip_missing=True)
    assert_the_cases(data)
    assert data.left_out == {"labelled 'spoof'": 2, "without a finite number in '3'": 1}


def test_labels_can_be_pooled(save):
    data = read_scores(save("y,p\na,0.1\nb,0.2\nc,0.3\n"), positive=["a", "c"])
    assert (data.y_true.tolist(), data.positive) == ([True, False, True], "a or c")


def test_distances_come_back_negated(save):
    data = read_scores(save(lines("{y}\t{s}", "same\tdistance")), lower_is_positive=True)
    assert (-data.y_score).tolist() == SCORES


@pytest.mark.parametrize("header", ["", "result\n"])
def test_two_lists_with_decimal_commas(save, header):
    data = read_scores(genuine=save(header + "0,57\n1,5\n", "a"), impostor=save(header + "0,2\n", "b"))
    assert (data.y_true.tolist(), data.y_score.tolist()) == ([True, True, False], [0.57, 1.5, 0.2])


def test_a_list_does_not_lose_a_missing_first_score(save):
    with pytest.raises(ValueError, match="a: Row 1 .* 'NA'"):
        read_scores(genuine=save("NA\n0.5\n0.7\n", "a"), impostor=save("0.2\n", "b"))


def test_a_rare_class_far_down_a_long_file_is_found(save):
    data = read_scores(save("y,p\n" + "".join(f"{int(i == 4001)},{i / 7}\n" for i in range(5000))))
    assert np.flatnonzero(data.y_true).tolist() == [4001]


def test_parquet_keeps_every_bit(tmp_path):
    scores = np.array(SCORES, np.float32)
    others = {"tags": [[1]] * 12, "hash": [b"\xff"] * 12, "took": np.arange(12).astype("timedelta64[ms]")}
    pl.DataFrame({"y": np.array(LABELS, bool), "p": scores, **others}).write_parquet(tmp_path / "a")
    data = read_scores(tmp_path / "a")
    assert (data.y_true.tolist(), data.y_score.tolist()) == (LABELS, scores.tolist())


def test_a_workbook_with_a_title_and_several_sheets(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "scores.xlsx"
    book.active.append(["Read me"])
    sheet = book.create_sheet("Test")
    for row in [["Results"], [], [None, "y", "p"], *zip([None] * 12, map(bool, LABELS), SCORES, strict=True)]:
        sheet.append(row)
    book.save(path)
    assert_the_cases(read_scores(path))

    book.create_sheet("Train").append([1, 0.1234567890123456])
    book["Train"].append([0, 1e-20])
    book.save(path)
    with pytest.raises(ValueError, match="--sheet: 'Test', 'Train'"):
        read_scores(path)
    assert read_scores(path, sheet="train").y_score.tolist() == [0.1234567890123456, 1e-20]


def test_the_size_limits(save, tmp_path, monkeypatch):
    pl.DataFrame({"y": LABELS, "p": SCORES}).write_parquet(tmp_path / "a")
    monkeypatch.setattr(table, "MAX_ROWS", 11)
    with pytest.raises(ValueError, match="12 rows and the limit is 11"):
        read_scores(tmp_path / "a")
    monkeypatch.setattr(table, "MAX_BYTES", 50)
    with pytest.raises(ValueError, match="limit is 50.*--weight"):
        read_scores(save(PLAIN))


def test_a_missing_extra_gives_the_install_command():
    code = "import sys; sys.modules['polars'] = None; import rejectlab.files as f; f.read_scores('a.csv')"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install" in done.stderr
