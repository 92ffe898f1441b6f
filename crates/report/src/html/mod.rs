use crate::record::Record;
use crate::verdict::Verdict;

pub(crate) fn render(_record: &Record, verdict: &Verdict) -> askama::Result<String> {
    Ok(format!("<!doctype html><title>Deviate</title><h1>{}</h1>\n", verdict.headline))
}
