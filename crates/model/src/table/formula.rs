//! An apostrophe keeps a spreadsheet from running a cell as a formula.

pub fn guard(cell: String) -> String {
    if needs_guard(&cell) { format!("'{cell}") } else { cell }
}

pub fn unguard(cell: &mut String) {
    if cell.strip_prefix('\'').is_some_and(needs_guard) {
        cell.remove(0);
    }
}

/// A cell that only looks guarded is guarded too, so that it reads back as it was.
fn needs_guard(cell: &str) -> bool {
    let cell = cell.trim_start_matches('\'');
    let is_number = cell.parse().is_ok_and(f64::is_finite);
    cell.starts_with(['=', '@', '\t', '\r']) || cell.starts_with(['+', '-']) && cell.len() > 1 && !is_number
}
