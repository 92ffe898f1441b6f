//! Tables as people and spreadsheets save them, and as this crate writes them.

use deviate_model::{Format, PartialRow, Speller, Syntax, Table};

use crate::model;

/// The header and the rows, as `a|b / 1|2`.
#[track_caller]
fn read(text: &str, names: &[&str]) -> String {
    let table = Table::parse(text, names).unwrap();
    let rows = [&table.header].into_iter().chain(table.rows.iter().map(|row| &row.cells));
    rows.map(|cells| cells.join("|")).collect::<Vec<_>>().join(" / ")
}

pub fn written(format: Format, header: &[String], rows: &[Vec<String>]) -> String {
    let mut bytes = Vec::new();
    format.write(header, rows.iter().cloned(), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn matched(model_text: &str, table: &str) -> Vec<PartialRow> {
    let rows = Table::parse(table, &["A"]).unwrap().match_to(&model(model_text), &Syntax::default()).rows;
    rows.into_iter().map(|row| row.values).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_table() {
    let saved = [
        "Size\tTown\n1,5\tOslo\n2\t\n",
        "\u{feff}Size,Town\r\n\"1,5\",Oslo\r\n2\r\n",
        "Size;Town\r1,5;Oslo\r2;",
        "sep=:\nSize:Town\n1,5:Oslo\n2:",
        "Our suite, March;;;\n;;;\n;Size;Town;\n; 1,5 ;Oslo;\n;;;\n\n;2;;\n",
        "# Made by a tool\n# Rows: 2\nSize\tTown\n\"1,5\"\tOslo\n2\n",
        "\"Size\"\t\"Town\"\n\"1,5\"\t\"Oslo\"\n\"2\"\t\"\"\n",
        r#"[{"Size": "1,5", "Town": "Oslo"}, {"Town": null, "Size": 2}]"#,
        "```csv\nSize;Town\n1,5;Oslo\n2;\n```\n",
        "# Suite\n\nSize | Town\n:--|--:\n1,5 | Oslo\n2 |\n\nThe end.",
    ];
    for text in saved {
        for names in [&["town", "size"][..], &[]] {
            assert_eq!(read(text, names), "Size|Town / 1,5|Oslo / 2|", "{text:?} with {names:?}");
        }
    }
}

#[test]
fn quotes_in_picts_output_are_part_of_the_values() {
    assert_eq!(read("A\tB\n\"\"\t12\"\n\"x\"\t\"y\n", &[]), "A|B / \"\"|12\" / \"x\"|\"y");
}

#[test]
fn rows_and_mistakes_know_their_lines() {
    let table = Table::parse("sep=,\r\nTitle\r\n\r\nA,B\r\n\r\n\"1\r\n1\",2\r\n\r\n3,4", &["A"]).unwrap();
    assert_eq!([table.header_line, table.rows[0].line, table.rows[1].line], [4, 6, 9]);
    let cases = [
        ("A,B\n1,2\n1,2,3", 3, "3 cells"),
        ("\nA,B,A\n1,2,3", 2, "two columns"),
        ("A,B\n1,\"2\n3,4\n", 2, "never closed"),
        ("A,B\n\"x\"\"\",\"2\n3,4\n5,\"6\"\n7,8", 2, "never closed"),
        ("[\n{\"A\": 1},\n2\n]", 3, "not a row"),
        ("[{\"A\": 1},\n]", 2, "JSON"),
    ];
    for (text, line, part) in cases {
        let mistake = Table::parse(text, &["A"]).unwrap_err().remove(0);
        assert!(mistake.line == line && mistake.message.contains(part), "{text:?}: {mistake:?}");
    }
}

#[test]
fn a_respelled_cell_means_its_value() {
    let model = "A: true, 1.5, 1200, ~-1, Côte d'Or | CO, 2024-03-02, 50%";
    let spellings: [&[&str]; 7] = [
        &["TRUE", "WAHR"],
        &["1,5", "1.50", "'1.5"],
        &["1200.0", "1,200", "1.200,00", "1 200", "1.2E+03", "=\"1200\""],
        &["~-1", "-1", "−1.0"],
        &["co", "Co\u{302}te\u{a0}d’Or"],
        &["02/03/2024", "3/2/24", "2 March 2024", "Mar 2, 2024", "45353"],
        &["50,00 %"],
    ];
    for (cells, value) in spellings.into_iter().zip(0..) {
        for cell in cells {
            assert_eq!(matched(model, &format!("A\tB\n{cell}\t")), [[Some(value)]], "{cell}");
        }
    }
}

#[test]
fn a_cell_that_could_mean_two_values_means_neither() {
    let model = "A: 1.5, 1500, 2024-01-02, 2024-02-01, ab, AB, 7, ~7";
    let cells = matched(model, "A\tB\n1,500\n01/02/2024\nAb\nAB\n7\n~7").concat();
    assert_eq!(cells, [None, None, None, Some(5), Some(6), Some(7)]);
}

#[test]
fn an_empty_cell_is_open_unless_a_value_is_empty() {
    assert_eq!(matched("A: 1\nB: , b", "b,a\n,*\nb,a\n"), [[None, Some(0)]]);
    assert_eq!(matched("A: , a\nB: , b", "A\tB\n\t\n\n"), [[Some(0), Some(0)]]);
}

#[test]
fn aliases_take_turns() {
    let model = model("A: a | b, ~c | d");
    let mut speller = Speller::new(&model, '!');
    assert_eq!([0, 1, 0, 1, 0].map(|value| speller.cells(&[value]).concat()), ["a", "!c", "b", "!d", "a"]);
}

#[test]
fn cells_stay_text_in_each_format() {
    let cells = |cells: &[&str]| cells.iter().map(|cell| (*cell).to_owned()).collect::<Vec<_>>();
    let (header, rows) = (cells(&["A", "B", "C", "D"]), [cells(&["=1+1", "-2.5", "+x|<y>", "a_b,\"*"])]);
    let last_line = |format| written(format, &header, &rows).lines().rfind(|line| *line != "]").unwrap().to_owned();
    assert_eq!(last_line(Format::Tsv), "=1+1\t-2.5\t+x|<y>\ta_b,\"*");
    assert_eq!(last_line(Format::Csv), r#"'=1+1,-2.5,'+x|<y>,"a_b,""*""#);
    assert_eq!(last_line(Format::Markdown), r#"| =1+1 | -2.5 | +x\|\<y\> | a_b,"\* |"#);
    assert_eq!(last_line(Format::Json), r#"  {"A": "=1+1", "B": "-2.5", "C": "+x|<y>", "D": "a_b,\"*"}"#);
}
