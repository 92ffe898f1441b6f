//! The cells of a table that can be in view. It may have millions more.

use deviate_screen::DriverError;

use super::dialect::ON_SCREEN;
use super::{Bus, Node, Object};

const MOST_COLUMNS: i32 = 32;
const LOWEST_ROW: i32 = 14;
/// Below the top of a table, and below its headers.
const PROBES: [i32; 2] = [8, 40];

/// Each with its row, which is -1 for a column's header.
pub(super) fn cells_in_view(bus: &mut Bus, table: &mut Node) -> Result<Vec<(i32, Object)>, DriverError> {
    let object = &table.object.clone();
    let mut count = |name| Ok::<i32, DriverError>(bus.ask_one(object.get("Table", name))?.property().unwrap_or(0));
    let (rows, columns) = (count("NRows")?, count("NColumns")?.min(MOST_COLUMNS));
    table.rows = rows;
    let room = table.in_view.height() / LOWEST_ROW + 4;
    let first = if rows > room { (row_at_top(bus, table)? - 2).max(0) } else { 0 };
    let places = [-1].into_iter().chain(first..rows.min(first + room));
    let places = places.flat_map(|row| (0..columns).map(move |column| (row, column)));
    let (rows, questions): (Vec<i32>, Vec<_>) = places
        .filter_map(|(row, column)| match row {
            -1 => Some((row, object.ask("Table", "GetColumnHeader", &column)?)),
            _ => Some((row, object.ask("Table", "GetAccessibleAt", &(row, column))?)),
        })
        .unzip();
    Ok(rows.into_iter().zip(bus.ask(&questions)?).filter_map(|(row, reply)| Some((row, reply.object()?))).collect())
}

fn row_at_top(bus: &mut Bus, table: &Node) -> Result<i32, DriverError> {
    let mut top = 0;
    for down in PROBES {
        let point = (table.in_view.left + table.in_view.width().min(80) / 2, table.in_view.top + down, ON_SCREEN);
        let cell = bus.ask_one(table.object.ask("Component", "GetAccessibleAtPoint", &point))?.object();
        let index = bus.ask_one(cell.and_then(|cell| cell.ask("Accessible", "GetIndexInParent", &())))?.value::<i32>();
        let row = bus.ask_one(index.and_then(|index| table.object.ask("Table", "GetRowAtIndex", &index)))?;
        top = top.max(row.value().unwrap_or(0));
    }
    Ok(top)
}
