//! The rows that a suite must hold: those of `/e`, and those of an ACTS model's test set.

use std::collections::HashSet;
use std::path::Path;

use deviate_cover::Validity;
use deviate_model::PartialRow;

use crate::console;
use crate::input::model::ModelFile;
use crate::input::suite::{self, ROW_FIX, SuiteFile};
use crate::status::Failure;

/// As in PICT, whatever doesn't fit the model is only a warning.
pub fn load(path: &Path, file: &ModelFile) -> Result<SuiteFile, Failure> {
    let seeds = suite::load(path, file)?;
    if seeds.matching.rows.is_empty() {
        console::tell(&format!("warning: {} has no rows", seeds.source.name));
    }
    seeds.warn_of_other_columns(file, "is ignored");
    seeds.warn_of_unknown_values(file, "another is chosen");
    Ok(seeds)
}

/// The old rows, and then the valid seeds that neither they nor another seed hold already.
pub fn after(
    mut old: Vec<PartialRow>,
    seed_file: Option<SuiteFile>,
    file: &ModelFile,
    validity: &Validity,
) -> Vec<PartialRow> {
    let mut seeds = of_model(file, validity);
    if let Some(mut seed_file) = seed_file {
        seed_file.drop_invalid_rows(file, validity);
        seeds.extend(seed_file.matching.rows.into_iter().map(|row| row.values));
    }
    let holds = |row: &PartialRow, seed: &PartialRow| {
        seed.iter().zip(row).all(|(wanted, cell)| wanted.is_none() || wanted == cell)
    };
    let mut seen = HashSet::new();
    seeds.retain(|seed| seen.insert(seed.clone()) && !old.iter().any(|row| holds(row, seed)));
    let (partial, all) = (|seed: &PartialRow| seed.contains(&None), seeds.clone());
    seeds.retain(|seed| !(partial(seed) && all.iter().any(|other| other != seed && holds(other, seed))));
    old.extend(seeds);
    old
}

fn of_model(file: &ModelFile, validity: &Validity) -> Vec<PartialRow> {
    if file.seeds.is_empty() {
        return Vec::new();
    }
    let completions = validity.completions(&file.seeds);
    let (valid, invalid): (Vec<usize>, Vec<usize>) =
        (0..file.seeds.len()).partition(|seed| completions[*seed].is_some());
    let warning = |seed: &usize| {
        let message = format!("this row {}, so it is left out", file.objection(validity, &file.seeds[*seed]));
        file.source.mistake_on(file.seed_lines[*seed], "", message, ROW_FIX.to_owned())
    };
    file.source.warn_of(invalid.len(), invalid.iter().map(warning));
    valid.into_iter().map(|seed| file.seeds[seed].clone()).collect()
}
