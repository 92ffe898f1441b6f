//! Models that are small enough to list.

use deviate_model::{Group, GroupKind, Model, Parameter, PartialRow, Syntax, Value, parse};
use proptest::collection::vec;
use proptest::option::{of, weighted};
use proptest::prelude::*;
use proptest::sample::subsequence;

pub fn plain(sizes: &[usize]) -> Model {
    let parameter = |(index, size): (usize, &usize)| Parameter {
        name: format!("p{index}"),
        line: index + 1,
        values: (0..*size).map(|value| Value::named(value.to_string())).collect(),
    };
    Model { parameters: sizes.iter().enumerate().map(parameter).collect(), ..Model::default() }
}

pub fn read(text: &str) -> Model {
    parse(text, &Syntax::default()).unwrap().model
}

fn condition(parameters: usize) -> impl Strategy<Value = String> {
    let sign = || prop::sample::select(vec!["<>", "<>", "=", "<=", ">="]);
    let comparison = prop_oneof![
        3 => (0..parameters, sign(), 0..3).prop_map(|(left, sign, value)| format!("[p{left}] {sign} {value}")),
        1 => (0..parameters, sign(), 1..parameters)
            .prop_map(move |(left, sign, step)| format!("[p{left}] {sign} [p{}]", (left + step) % parameters)),
    ];
    let term = comparison.prop_recursive(2, 6, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 2..4).prop_map(|parts| format!("({})", parts.join(" AND "))),
            vec(inner.clone(), 2..4).prop_map(|parts| format!("({})", parts.join(" OR "))),
            inner.prop_map(|part| format!("(NOT {part})")),
        ]
    });
    vec(term, 1..4).prop_map(|parts| parts.join(" OR "))
}

/// With weights, now and then negative values, and constraints that may contradict each other.
pub fn constrained() -> impl Strategy<Value = Model> {
    let values = (vec(weighted(0.15, 2..6_u32), 1..5), prop::bool::weighted(0.2));
    vec(values, 2..7).prop_flat_map(|parameters| {
        let line = |(index, (weights, has_negative)): (usize, &(Vec<Option<u32>>, bool))| {
            let values = weights.iter().enumerate().map(|(value, weight)| format!("{value} ({})", weight.unwrap_or(1)));
            let values: Vec<String> = values.chain(has_negative.then(|| "~9".to_owned())).collect();
            format!("p{index}: {}\n", values.join(", "))
        };
        let head: String = parameters.iter().enumerate().map(line).collect();
        vec(condition(parameters.len()), 0..6)
            .prop_map(move |constraints| read(&constraints.iter().fold(head.clone(), |text, it| text + it + ";\n")))
    })
}

pub fn grouped(kind: GroupKind) -> impl Strategy<Value = Model> {
    constrained().prop_flat_map(move |model| {
        let count = model.parameters.len();
        let group = (subsequence((0..count).collect::<Vec<_>>(), 1..=count), of(1..5_usize))
            .prop_map(move |(parameters, strength)| Group { kind, parameters, strength });
        vec(group, 1..3).prop_map(move |groups| Model { groups, ..model.clone() })
    })
}

pub fn whole(rows: &[Vec<u16>]) -> Vec<PartialRow> {
    rows.iter().map(|row| row.iter().copied().map(Some).collect()).collect()
}

/// Some of the rows have empty cells, and some aren't valid.
pub fn with_rows(models: impl Strategy<Value = Model>) -> impl Strategy<Value = (Model, Vec<PartialRow>)> {
    models.prop_flat_map(|model| {
        let row: Vec<_> = model.parameters.iter().map(|it| weighted(0.8, 0..it.values.len() as u16)).collect();
        (Just(model), vec(row, 0..8))
    })
}
