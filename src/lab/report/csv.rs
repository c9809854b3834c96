//! The rows as CSV, one per run.

use std::io::Write;

use crate::lab::results::Row;

pub(crate) fn write_csv(rows: &[Row], out: impl Write) -> csv::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for row in rows {
        let (mut run, mut measured, mut origin) =
            (row.run.clone(), row.measured.clone(), row.origin.clone());
        let texts = [
            &mut run.suite,
            &mut run.digest,
            &mut run.backend,
            &mut measured.method,
            &mut measured.detail,
            &mut origin.version,
            &mut origin.machine,
        ];
        texts.into_iter().for_each(keep_as_text);
        writer.serialize((run, measured, origin))?;
    }
    Ok(writer.flush()?)
}

/// A spreadsheet runs a cell that looks like a formula, unless an apostrophe comes first.
fn keep_as_text(cell: &mut String) {
    if cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']) {
        cell.insert(0, '\'');
    }
}
