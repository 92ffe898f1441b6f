//! What holds for any constraint, any table and any text. The seed is fixed, so a failure repeats.

use deviate_model::{Format, Speller, Syntax, Table, parse};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::tables::written;
use crate::{all_rows, is_allowed, model};

const NUMBERS: [i64; 4] = [-3, 0, 1, 4];
const NAMES: [&str; 3] = ["a", "b", "c"];
const ROWS: usize = 64;

/// A text, with what it comes to in each row, worked out the plain way.
type Worked<T> = (String, Vec<T>);

fn parameter() -> impl Strategy<Value = Worked<Option<i64>>> {
    let column = |index: usize| (0..ROWS).map(|row| Some(NUMBERS[row >> (4 - 2 * index) & 3])).collect();
    (0..NAMES.len()).prop_map(move |index| (NAMES[index].to_owned(), column(index)))
}

fn constant() -> impl Strategy<Value = Worked<Option<i64>>> {
    (-4..5_i64).prop_map(|number| (number.to_string(), vec![Some(number); ROWS]))
}

fn joined<T: Copy, U>(left: &Worked<T>, sign: &str, right: &Worked<T>, join: impl Fn(T, T) -> U) -> Worked<U> {
    (format!("({} {sign} {})", left.0, right.0), left.1.iter().zip(&right.1).map(|(a, b)| join(*a, *b)).collect())
}

fn term() -> impl Strategy<Value = Worked<Option<i64>>> {
    let operations = [i64::checked_add, i64::checked_sub, i64::checked_mul, i64::checked_div, i64::checked_rem];
    prop_oneof![parameter(), constant()].prop_recursive(3, 8, 2, move |inner| {
        (inner.clone(), 0..5_usize, inner).prop_map(move |(left, index, right)| {
            joined(&left, &"+-*/%"[index..=index], &right, |a, b| operations[index](a?, b?))
        })
    })
}

type Side = BoxedStrategy<Worked<Option<i64>>>;

fn condition(
    left: Side,
    right: Side,
    [unequal, not, and, or]: [&'static str; 4],
) -> impl Strategy<Value = Worked<bool>> {
    let (signs, tests) = (["=", unequal, "<", "<=", ">", ">="], [i64::eq, i64::ne, i64::lt, i64::le, i64::gt, i64::ge]);
    let comparison = (left, 0..6_usize, right).prop_filter("two sides", |(left, _, right)| left.0 != right.0);
    let comparison = comparison.prop_map(move |(left, index, right)| {
        joined(&left, signs[index], &right, |a, b| a.zip(b).is_some_and(|(a, b)| tests[index](&a, &b)))
    });
    comparison.prop_recursive(4, 12, 2, move |inner| {
        prop_oneof![
            inner
                .clone()
                .prop_map(move |(text, truths)| (format!("{not} {text}"), truths.iter().map(|it| !it).collect())),
            (inner.clone(), inner.clone()).prop_map(move |(left, right)| joined(&left, and, &right, |a, b| a && b)),
            (inner.clone(), inner).prop_map(move |(left, right)| joined(&left, or, &right, |a, b| a || b)),
        ]
    })
}

fn pict_condition() -> impl Strategy<Value = Worked<bool>> {
    let named = || parameter().prop_map(|(name, numbers)| (format!("[{name}]"), numbers));
    condition(named().boxed(), prop_oneof![named(), constant()].boxed(), ["<>", "NOT", "AND", "OR"])
}

fn truths(head: &str, kind: &str, constraints: &str) -> Vec<bool> {
    let list = NUMBERS.map(|number| number.to_string()).join(", ");
    let model = model(&format!("{head}{}{constraints}", NAMES.map(|name| format!("{name}{kind}: {list}\n")).concat()));
    all_rows(&model).iter().map(|row| is_allowed(&model, row)).collect()
}

fn soup(pieces: &'static str, most: usize) -> impl Strategy<Value = String> {
    vec(select(pieces.split('¦').collect::<Vec<_>>()), 0..most).prop_map(|pieces| pieces.concat())
}

const MARKS: &str = "a¦B¦é¦1¦ ¦\t¦\n¦,¦;¦|¦\"¦'¦=¦-¦\\¦_¦~¦<br>¦[¦{¦#";
const WORDS: &str = "[A]¦[B]¦[$R]¦A¦B¦é¦ ¦\n¦\r¦IF¦THEN¦ELSE¦NOT¦AND¦IN¦LIKE¦IsNegative¦(¦)¦{¦}¦[¦]¦\"¦\\¦;¦:¦,¦@¦=¦<¦1¦-¦*¦/¦..¦!¦&&¦=>¦#¦--¦[Relation]\n¦[Constraint]\n¦[Test Set]\n¦sep=";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(2006),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn picts_constraints_mean_what_they_say(parts in [pict_condition(), pict_condition(), pict_condition()]) {
        let [condition, then, otherwise] = &parts;
        let expected: Vec<bool> = (0..ROWS).map(|row| if condition.1[row] { then.1[row] } else { otherwise.1[row] }).collect();
        let text = format!("IF {} THEN {} ELSE {};", condition.0, then.0, otherwise.0);
        prop_assert_eq!(truths("", "", &text), expected);
    }

    #[test]
    fn arithmetic_agrees_with_working_it_out(worked in condition(term().boxed(), term().boxed(), ["!=", "!", "&&", "||"])) {
        prop_assert_eq!(truths("[Parameter]\n", " (int)", &format!("[Constraint]\n{}", worked.0)), worked.1);
    }

    #[test]
    fn a_written_table_reads_back_the_same(rows in vec(vec(soup(MARKS, 5), 2), 1..5)) {
        let header = ["Id", "One", "Two"].map(str::to_owned);
        let tidy = |row: &Vec<String>| vec!["7".to_owned(), row[0].trim().to_owned(), row[1].trim().to_owned()];
        let rows: Vec<Vec<String>> = rows.iter().map(tidy).collect();
        for format in [Format::Csv, Format::Json, Format::JsonPairs, Format::Markdown] {
            let table = Table::parse(&written(format, &header, &rows), &["One", "Two"]).unwrap();
            prop_assert_eq!(&table.rows.into_iter().map(|row| row.cells).collect::<Vec<_>>(), &rows, "{:?}", format);
        }
    }

    #[test]
    fn a_models_rows_read_back_from_tsv(lists in [soup("a¦B¦1¦ ¦,¦,¦\"¦'¦=¦~¦;", 12), soup("a¦0¦.¦,¦\"", 12)]) {
        let model = model(&format!("One: x, {}\nTwo: x, {}", lists[0], lists[1]));
        let (rows, mut speller) = (all_rows(&model), Speller::new(&model, '~'));
        let text = written(Format::Tsv, &model.header(), &rows.iter().map(|row| speller.cells(row)).collect::<Vec<_>>());
        let read = Table::parse_for(&text, &model).unwrap().match_to(&model, &Syntax::default()).rows;
        prop_assert_eq!(read.iter().map(|row| row.values.iter().flatten().copied().collect()).collect::<Vec<Vec<_>>>(), rows);
    }

    #[test]
    fn no_text_causes_a_panic(text in soup(WORDS, 14)) {
        for start in ["", "A: 1, ~2\nB: é, x\n$R: 1\n", "A: 1\n[A] = 1;", "[Parameter]\nA (int) : 1\nB : é\n[Constraint]\n"] {
            let text = format!("{start}{text}");
            let mistakes = parse(&text, &Syntax::default()).map_or_else(|mistakes| mistakes, |parsed| parsed.warnings);
            let mistakes = [mistakes, Table::parse(&text, &["A"]).err().unwrap_or_default()].concat();
            prop_assert!(mistakes.iter().all(|it| it.line > 0 && it.column > 0 && !it.fix.is_empty()));
        }
    }
}
