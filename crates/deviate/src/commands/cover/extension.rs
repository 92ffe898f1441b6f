//! `--extend`: an old suite keeps its rows, its spelling and its columns, and gains what the model needs.

use std::collections::HashMap;
use std::path::Path;

use deviate_cover::Validity;
use deviate_model::PartialRow;

use crate::figures::count;
use crate::input::model::ModelFile;
use crate::input::suite::{self, SuiteFile};
use crate::status::Failure;

pub struct Extension {
    old: SuiteFile,
    dropped: usize,
}

/// Where a column of the new suite comes from.
#[derive(Clone, Copy)]
struct Column {
    /// Its place in the old suite.
    old: Option<usize>,
    /// Its place in the model's header.
    new: Option<usize>,
}

impl Extension {
    pub fn load(path: &Path, file: &ModelFile) -> Result<Self, Failure> {
        let old = suite::load(path, file)?;
        old.check_header(file)?;
        old.warn_of_other_columns(file, "is kept as it is, and is empty in new rows");
        old.warn_of_unknown_values(file, "another is chosen");
        Ok(Self { old, dropped: 0 })
    }

    pub fn valid_rows(
        &mut self,
        file: &ModelFile,
        validity: &Validity,
        most: Option<usize>,
    ) -> Result<Vec<PartialRow>, Failure> {
        self.dropped = self.old.drop_invalid_rows(file, validity);
        let rows = &self.old.matching.rows;
        if most.is_some_and(|most| most < rows.len()) {
            let message =
                format!("--max-rows would cut into the {} of {}", count(rows.len(), "row"), self.old.source.name);
            return Err(Failure::bad_input(
                message,
                format!("it counts the old rows too, so give {} or more", rows.len()),
            ));
        }
        Ok(rows.iter().map(|row| row.values.clone()).collect())
    }

    /// The header and the rows to write. The first of the spelled rows are the old ones, filled in.
    pub fn merge(
        &self,
        file: &ModelFile,
        spelled: impl Iterator<Item = Vec<String>>,
    ) -> (Vec<String>, impl Iterator<Item = Vec<String>>) {
        let (names, columns) = (file.model.header(), self.columns(file));
        let name =
            |column: &Column| column.new.map(|it| &names[it]).or(column.old.map(|it| &self.old.table.header[it]));
        let header = columns.iter().filter_map(name).cloned().collect();
        let rows = spelled.enumerate().map(move |(index, new)| {
            let old = self.old.matching.rows.get(index).map(|row| {
                let mut cells: Vec<Option<&String>> = row.record.cells.iter().map(Some).collect();
                let open = self.old.matching.columns.iter().zip(&row.values).filter(|(_, value)| value.is_none());
                let worked_out = self.old.matching.result_columns.iter();
                open.map(|(column, _)| column).chain(worked_out).flatten().for_each(|column| cells[*column] = None);
                cells
            });
            let kept = |column: &Column| old.as_ref()?[column.old?];
            columns.iter().map(|it| kept(it).or(it.new.map(|it| &new[it])).cloned().unwrap_or_default()).collect()
        });
        (header, rows)
    }

    pub fn account(&self, file: &ModelFile, rows_now: usize) -> String {
        let (name, rows, columns) = (&self.old.source.name, &self.old.matching.rows, &self.old.matching.columns);
        let is_open =
            |values: &PartialRow| values.iter().zip(columns).any(|(value, it)| value.is_none() && it.is_some());
        let changed = rows.iter().filter(|row| is_open(&row.values)).count();
        let (kept, added) = (count(rows.len() - changed, "row"), rows_now - rows.len());
        let mut account = format!("{name}: kept {kept}, changed {changed}, dropped {}, added {added}.", self.dropped);
        let new = file.model.parameters.iter().zip(columns).filter(|(_, column)| column.is_none() && !rows.is_empty());
        let new: Vec<String> = new.map(|(parameter, _)| format!("`{}`", parameter.name)).collect();
        if !new.is_empty() {
            account.push_str(&format!(" Filled in for the old rows: {}.", new.join(", ")));
        }
        if self.old.table.header_line > 1 {
            account.push_str(" What stood above the header is left out.");
        }
        account
    }

    /// The old columns in their order. A new one goes after the one that it follows in the model.
    fn columns(&self, file: &ModelFile) -> Vec<Column> {
        let matching = &self.old.matching;
        let mut olds = matching.columns.clone();
        file.model.results.iter().zip(&matching.result_columns).for_each(|(it, old)| olds.insert(it.column, *old));
        let (mut runs, mut anchor) = (HashMap::<usize, Vec<Column>>::new(), olds.iter().flatten().next().copied());
        for (new, old) in olds.into_iter().enumerate() {
            anchor = old.or(anchor);
            runs.entry(anchor.unwrap_or(0)).or_default().push(Column { old, new: Some(new) });
        }
        let run = |old| runs.remove(&old).unwrap_or_else(|| vec![Column { old: Some(old), new: None }]);
        (0..self.old.table.header.len().max(1)).flat_map(run).collect()
    }
}
